#pragma once

namespace rigsight {

class Diagnostics;
struct World;
class Yaml;

/// Reads a project file's `motion` list into the world. Throws Failure.
/// `standaloneModel` is the one that drives when none is named; it may be `none`.
void readMotion(const Yaml& list, World& world, int standaloneModel, Diagnostics& problems);

} // namespace rigsight
