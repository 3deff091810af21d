#pragma once

#include "core/model/material.h"
#include "core/render/assets/triangle_mesh.h"

namespace rigsight {

constexpr size_t maxMeshTriangles = 10'000'000;

struct ImportedMesh {
    struct Part {
        std::vector<std::string> names;
        TriangleMesh mesh;
        Material material;
        int embeddedAlbedo = -1; ///< In `embeddedImages`.
        int embeddedEmissive = -1;
    };

    std::vector<Part> parts;
    std::vector<std::string> embeddedImages;                   ///< Each as the bytes of an image file.
    Vec3 origin = Vec3::Zero();                                ///< Where the positions are measured from.
    std::vector<std::pair<std::string, std::string>> warnings; ///< Each a code and a message.
};

/// Reads any format that Assimp knows, in the file's frame and in metres. Throws Failure, and may
/// crash or hang on a damaged file.
ImportedMesh importMesh(const std::string& file);

} // namespace rigsight
