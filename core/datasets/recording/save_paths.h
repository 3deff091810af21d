#pragma once

// Supports the output folders that cameras name in Gazebo's `<save>` element.

#include "core/base/files/files.h"

namespace rigsight {

struct World;

class RecordingPlan;

/// Returns the `<save>` path of the first camera that has one, among the named `sensors` or, if none are
/// named, among all. Empty if there is no such path.
fs::path savePathOf(const World& world, const std::vector<std::string>& sensors);

/// If `folder` is a recorded sensor's `<save>` path, symlinks each sensor's files in the Gazebo format to
/// where Gazebo would have saved them. Existing files are never replaced.
void linkSavePaths(const RecordingPlan& plan, const fs::path& folder, Diagnostics& problems);

} // namespace rigsight
