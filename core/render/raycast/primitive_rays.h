#pragma once

#include "core/render/raycast/shapes.h"

namespace rigsight {

struct PlacedPrimitive {
    PlacedPrimitive(const Primitive& unit, const Affine& shapeFromWorld)
        : primitive(unit),
          linear(shapeFromWorld.linear().cast<float>()),
          shift(shapeFromWorld.translation().cast<float>()) {}

    Primitive primitive;
    Eigen::Matrix3f linear; ///< From the world to the unit shape, with `shift` after it.
    Vec3f shift;
};

/// Rays, and where to keep what they meet. Each pointer leads to whole octets of values.
struct RayLanes {
    std::array<const float*, 3> origin, direction;
    const float* near;
    float* far; ///< Drawn in to each hit's distance times its `precedence`.
    float* distance;
    uint32_t* instance;
    uint32_t* face;
};

/// Tries the rays of each octet that has a bit, travelling along `heading` times their directions.
void meetPrimitive(const CastShape& shape, const PlacedPrimitive& placed, const RayLanes& rays,
                   uint32_t octets, float heading, float precedence = 1);

} // namespace rigsight
