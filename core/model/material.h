#pragma once

#include <Eigen/Core>

#include <array>
#include <cstdint>
#include <string>

namespace rigsight {

/// Linear red, green and blue, where 1 is full.
using Colour = Eigen::Array3f;

struct Material {
    Colour diffuse = Colour::Constant(0.7F);
    Colour specular = Colour::Zero();
    Colour emissive = Colour::Zero();
    /// What a surface with no diffuse colour gives back of the ambient light.
    Colour ambient = Colour::Zero();
    float opacity = 1;
    float roughness = 0.5F;   ///< From 0, a mirror-like highlight, to 1, none to speak of.
    bool doubleSided = false; ///< Otherwise a face cannot be seen from behind, as in Gazebo.
    bool lit = true;
    /// Where the albedo map's alpha is under this, there is no surface. 0 ignores the alpha.
    float alphaCutoff = 0.5F;
    bool blendsByAlpha = false; ///< The albedo map's alpha multiplies `opacity`.
    enum class Wrap : uint8_t { Repeat, Clamp, Mirror };
    std::array<Wrap, 2> wrap{}; ///< Of the texture coordinates u and v, outside 0 to 1.
    std::string albedoMap;      ///< An image file that multiplies `diffuse`; empty for none.
    std::string emissiveMap;    ///< The same for `emissive`.
    /// Above 0, the maps are thrown on along the world's axes, this many metres across and turned by
    /// `mapTurn` radians, so that a shape needs no texture coordinates.
    float mapSize = 0, mapTurn = 0;

    /// Which hector's thermal camera shows as hot.
    bool glowsPureRed() const { return (emissive == Colour(1, 0, 0)).all(); }
};

} // namespace rigsight
