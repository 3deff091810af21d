#pragma once

// Writing a set of generated files without replacing any of the user's.

#include "core/base/files/files.h"

namespace rigsight {

/// Writes all of them into `folder`. Unless `overwrite`, it refuses when one would replace other content.
void writeNewFiles(std::vector<FileContent> files, const fs::path& folder, bool overwrite);

} // namespace rigsight
