#pragma once

// Listing the contents of folders in natural sort order.

#include "core/base/files/files.h"

namespace rigsight {

/// Lists the files in `folder` recursively, in `isNaturallyBefore` order, skipping hidden files and folders.
/// Each is registered with `noteInput`.
std::vector<fs::path> filesBelow(const fs::path& folder);
/// Lists the files and folders directly in `folder`, in `isNaturallyBefore` order, skipping hidden ones. A
/// folder that cannot be read gives an empty list.
std::vector<fs::path> entriesOf(const fs::path& folder);

/// Natural sort order: runs of digits compare as numbers, so that `a_2` comes before `a_10`.
bool isNaturallyBefore(std::string_view first, std::string_view second);

/// Whether the file has the extension of a JPEG, PNG, BMP, TIFF or WebP image. The content is not read.
bool isImageFile(const fs::path& file);

} // namespace rigsight
