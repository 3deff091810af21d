#pragma once

// Colours, and the material of a surface.

#include <Eigen/Core>

#include <array>
#include <cstdint>
#include <string>

namespace rigsight {

/// Linear RGB, where 1 is full intensity.
using Colour = Eigen::Array3f;

struct Material {
    Colour diffuse = Colour::Constant(0.7F);
    Colour specular = Colour::Zero();
    Colour emissive = Colour::Zero();
    /// The ambient reflectance of a surface that has no diffuse colour.
    Colour ambient = Colour::Zero();
    float opacity = 1;
    float roughness = 0.5F;   ///< From 0 (a mirror-like highlight) to 1 (almost no highlight).
    bool doubleSided = false; ///< When false, back faces are invisible, as in Gazebo.
    bool lit = true;
    /// The surface is cut out where the albedo map's alpha is below this value. 0 ignores the alpha.
    float alphaCutoff = 0.5F;
    bool blendsByAlpha = false; ///< The albedo map's alpha multiplies `opacity`.
    enum class Wrap : uint8_t { Repeat, Clamp, Mirror };
    std::array<Wrap, 2> wrap{}; ///< How the texture coordinates u and v wrap outside 0 to 1.
    std::string albedoMap;      ///< An image file that multiplies `diffuse`; empty for none.
    std::string emissiveMap;    ///< An image file that multiplies `emissive`; empty for none.
    /// When `mapSize` is above 0, the textures are box-mapped along the world's axes, `mapSize` metres wide
    /// and rotated by `mapTurn` radians, so that a shape needs no texture coordinates.
    float mapSize = 0, mapTurn = 0;
};

} // namespace rigsight
