#pragma once

// Which mesh files a target's Gazebo can load, and Wavefront OBJ for those that it cannot.

#include "core/base/files/files.h"
#include "core/model/target.h"

namespace rigsight {

struct MeshAsset;

/// The mesh as Rigsight reads it: first the file `name`, which ends in `.obj`, then its materials and the
/// textures that were embedded, all for one folder. `relink` gives the name for a texture file. OBJ has no
/// vertex colours, so a part that has them gets their mean.
std::vector<FileContent> objFilesOf(const MeshAsset& mesh, const fs::path& name,
                                    const std::function<std::string(const fs::path&)>& relink);

} // namespace rigsight
