#pragma once

// Tells installed files, which should not be edited, from the user's own.

#include "core/base/files/files.h"

namespace rigsight {

/// Whether the file belongs to the system, to an installed ROS package or to Gazebo's cache of downloads,
/// where a change would be lost at the next update and would reach other projects.
bool isInstalled(const fs::path& file);

} // namespace rigsight
