#pragma once

// Assimp refuses or silently misreads much that the mesh formats allow. So each file is first rewritten in
// memory into the plain form that Assimp does read, and what that form cannot say is passed on beside it.

#include "core/base/files/files.h"
#include "core/base/geometry.h"

#include <map>

namespace rigsight {

struct NormalisedMesh {
    /// For each material by its name, what Assimp drops.
    struct MaterialExtras {
        /// With (0, 0) at the image's top left.
        Eigen::Affine2f uvTransform = Eigen::Affine2f::Identity();
    };

    std::string bytes;
    /// Files that the mesh names, by the name that `bytes` uses.
    std::map<std::string, std::string> sideFiles;
    std::map<std::string, MaterialExtras> materials;
    std::map<std::string, std::string> nodeNames; ///< By the id that Assimp names the node after.
    Vec3 origin = Vec3::Zero();                   ///< Has been subtracted from the positions.
    std::vector<std::pair<std::string, std::string>> warnings; ///< Each a code and a message.
};

/// An exporter that follows the user's locale writes 0,5 for a half, and nothing else in these formats has a
/// comma.
std::string withDecimalPoints(std::string_view numbers, size_t line, const fs::path& file,
                              NormalisedMesh& mesh);

// These throw Failure.

NormalisedMesh normalisedObj(const fs::path& file);
NormalisedMesh normalisedStl(const fs::path& file);
NormalisedMesh normalisedPly(const fs::path& file);
NormalisedMesh normalisedCollada(const fs::path& file);
NormalisedMesh normalisedGltf(const fs::path& file);

} // namespace rigsight
