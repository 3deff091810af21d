#pragma once

// Writing a set of generated files without replacing any of the user's.

#include "core/base/files/files.h"

namespace rigsight {

/// Writes all of `files` or none, with their paths relative to `folder`. Unless `overwrite` is set, throws
/// Failure when a file already exists with different content.
void writeNewFiles(std::vector<FileContent> files, const fs::path& folder, bool overwrite);

} // namespace rigsight
