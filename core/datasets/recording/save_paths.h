#pragma once

// Gazebo's own `<save>` paths.

#include "core/base/files/files.h"

namespace rigsight {

struct World;

class RecordingPlan;

/// That of the first of `sensors` that has one, or with no names of any camera; otherwise nothing.
fs::path savePathOf(const World& world, const std::vector<std::string>& sensors);

/// After a recording into one of those, links each sensor's files in Gazebo's format to where Gazebo would
/// have put them. It replaces nothing.
void linkSavePaths(const RecordingPlan& plan, const fs::path& folder, Diagnostics& problems);

} // namespace rigsight
