#pragma once

#include "core/base/files.h"
#include "core/source/element.h"

namespace rigsight {

/// Copies of the files that `root` names by their whole path, with the textures that those name, below
/// `assets/` and laid out among themselves as they were. `root` then names the copies. Throws Failure.
std::vector<FileContent> takeAssets(Element& root);

} // namespace rigsight
