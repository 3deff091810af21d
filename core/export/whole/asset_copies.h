#pragma once

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/model/target.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// Whether the element's text, or its `filename`, names a mesh, a texture or a material script.
bool namesAsset(const Element& element);

/// Copies, below `assets/`, of the files that `root` names by an absolute path and of those that they use in
/// turn. `root` then names the copies, and no path of this machine is left in it. `source` is the file that
/// was opened. A mesh that the target cannot load is converted. Throws Failure.
std::vector<FileContent> takeAssets(Element& root, const fs::path& source, const Target& target,
                                    Diagnostics& notes);

} // namespace rigsight
