#pragma once

namespace rigsight {

class Diagnostics;
struct World;
class Yaml;

/// Reads a project file's `motion` list into the world. Throws Failure.
void readMotion(const Yaml& list, World& world, Diagnostics& problems);

} // namespace rigsight
