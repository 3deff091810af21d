#pragma once

// Copies of mesh, material and image files that name the copies of what they use, and no folder of the
// machine that they were made on.

#include "core/base/files/files.h"

namespace rigsight {

/// Takes a file that the one being copied uses, and returns the path by which the copy is to name it.
using Relink = std::function<std::string(const fs::path& used)>;

/// The content for the copy of `file`. Throws Failure.
std::string relinkedCopyOf(const fs::path& file, const Relink& relink);

/// Whether its ending is that of a mesh, a texture, a heightmap or a file that those are split into.
bool isAssetFile(const fs::path& file);

/// The last part of a path from any system.
std::string fileNameIn(std::string_view path);

} // namespace rigsight
