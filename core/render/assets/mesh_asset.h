#pragma once

#include "core/base/diagnostic.h"
#include "core/model/material.h"
#include "core/render/assets/texture.h"
#include "core/render/assets/triangle_mesh.h"

#include <deque>

namespace rigsight {

class MeshTrees;

constexpr size_t maxMeshBytes = size_t{512} << 20U;

/// The triangles of a mesh file that share one material, in the file's frame and in metres.
struct MeshPart {
    explicit MeshPart(TriangleMesh triangles);
    MeshPart(const MeshPart&) = delete; // the trees refer to the mesh
    MeshPart& operator=(const MeshPart&) = delete;

    std::vector<std::string> names; ///< By which `<submesh>` may choose it: those of its node and its mesh.
    TriangleMesh mesh;
    Bounds bounds;
    std::shared_ptr<const MeshTrees> trees;
    Material material;
    /// These take the place of the material's maps.
    std::shared_ptr<const Texture> embeddedAlbedo, embeddedEmissive;
};

struct MeshAsset {
    std::deque<MeshPart> parts;
    /// Where the parts' positions are measured from, in the file's frame. It keeps map coordinates exact.
    Vec3 origin = Vec3::Zero();
    Diagnostics problems; ///< Warnings of what the file has and the parts lack, with no location.

    /// All of them for an empty name.
    std::vector<const MeshPart*> partsNamed(const std::string& submesh) const;
};

/// Imports the file in a child process, because Assimp can crash or hang on a damaged one. Throws Failure.
std::shared_ptr<const MeshAsset> loadMesh(const std::string& file);

} // namespace rigsight
