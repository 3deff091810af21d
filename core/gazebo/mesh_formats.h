#pragma once

// Which mesh formats each release of Gazebo can load.

#include "core/base/files/files.h"
#include "core/model/target.h"

namespace rigsight {

/// Whether the file's extension is that of a mesh format that the target cannot load.
bool isMeshUnknownTo(const Target& target, const fs::path& file);

} // namespace rigsight
