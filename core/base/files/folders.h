#pragma once

#include "core/base/files/files.h"

namespace rigsight {

/// The files in a folder and those below it, hidden ones aside, in `isNaturallyBefore` order.
std::vector<fs::path> filesBelow(const fs::path& folder);
/// The same for the files and folders in it alone.
std::vector<fs::path> entriesOf(const fs::path& folder);

/// With runs of digits taken as numbers, so that `a_2` comes before `a_10`.
bool isNaturallyBefore(std::string_view first, std::string_view second);

/// By its name.
bool isImageFile(const fs::path& file);

} // namespace rigsight
