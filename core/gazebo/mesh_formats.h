#pragma once

// Which mesh formats each release of Gazebo can load.

#include "core/base/files/files.h"
#include "core/model/target.h"

namespace rigsight {

/// Whether it is a mesh, by its ending, in a format that the target has no loader for.
bool isMeshUnknownTo(const Target& target, const fs::path& file);

} // namespace rigsight
