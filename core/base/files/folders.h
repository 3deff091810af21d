#pragma once

// Listing the contents of folders in natural sort order, where `a_2` comes before `a_10`.

#include "core/base/files/files.h"

namespace rigsight {

/// Lists the files in `folder` recursively, skipping hidden ones. Each is registered with `noteInput`.
std::vector<fs::path> filesBelow(const fs::path& folder);
/// Lists the files and folders directly in `folder`, skipping hidden ones. Empty if it cannot be read.
std::vector<fs::path> entriesOf(const fs::path& folder);

/// Whether the file has the extension of a JPEG, PNG, BMP, TIFF or WebP image. The content is not read.
bool isImageFile(const fs::path& file);

} // namespace rigsight
