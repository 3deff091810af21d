#pragma once

#include "core/base/geometry.h"

#include <cstdint>
#include <vector>

namespace rigsight {

struct TriangleMesh {
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals; ///< One for each position, or none for flat faces.
    /// One for each position, or none. (0, 0) is an image's top left corner.
    std::vector<Vec2f> uvs;
    /// Counter-clockwise when seen from outside.
    std::vector<std::array<uint32_t, 3>> triangles;
    /// Linear red, green and blue for each position, in place of the material's diffuse colour; or none.
    std::vector<Vec3f> colours;
};

} // namespace rigsight
