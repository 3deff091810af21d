#pragma once

#include "core/render/triangle_mesh.h"
#include "core/world/material.h"

namespace rigsight {

constexpr size_t maxMeshTriangles = 10'000'000;

struct ImportedMesh {
    struct Part {
        std::string nodeName;
        std::string meshName;
        TriangleMesh mesh;
        Material material;
        int embeddedAlbedo = -1; ///< In `embeddedImages`.
        int embeddedGlow = -1;
    };

    std::vector<Part> parts;
    std::vector<std::string> embeddedImages; ///< Each as the bytes of an image file.
};

/// Reads any format that Assimp knows, in the file's frame and in metres. Throws Failure, and may
/// crash or hang on a damaged file.
ImportedMesh importMesh(const std::string& file);

} // namespace rigsight
