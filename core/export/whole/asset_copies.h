#pragma once

// Copies the meshes, textures and material scripts of an exported model into the export.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/model/target.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// Returns whether the element's text, or its `filename`, names a mesh, a texture or a material script.
bool namesAsset(const Element& element);

/// Returns copies, under `assets/`, of the files that `root` names by absolute path and of the files that
/// those use. Rewrites `root` to name the copies, so that it contains no local path. `source` is the model
/// file that was opened. A mesh that the target cannot load is converted to OBJ. Throws Failure.
std::vector<FileContent> copyAssets(Element& root, const fs::path& source, const Target& target,
                                    Diagnostics& notes);

} // namespace rigsight
