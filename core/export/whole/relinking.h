#pragma once

// Rewrites mesh, material and image files for an export, so that they refer to the copies of the files they
// use and contain no absolute path from the machine that they were made on.

#include "core/base/files/files.h"

namespace rigsight {

/// Takes a file that the copied file refers to, and returns the path that the copy should use for it.
using Relink = std::function<std::string(const fs::path& used)>;

/// Returns the content for the copy of `file`. Throws Failure.
std::string relinkedCopyOf(const fs::path& file, const Relink& relink);

/// Returns whether the file's extension is that of a mesh, a texture, a heightmap or one of their companion
/// files, such as `.mtl` and `.bin`.
bool isAssetFile(const fs::path& file);

/// Returns the last component of a Unix or Windows path.
std::string fileNameIn(std::string_view path);

} // namespace rigsight
