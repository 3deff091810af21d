#pragma once

// SIMD intersection of rays with analytic primitives.

#include "core/render/raycast/shapes.h"

namespace rigsight {

struct PlacedPrimitive {
    PlacedPrimitive(const Primitive& unit, const Affine& shapeFromWorld)
        : primitive(unit),
          linear(shapeFromWorld.linear().cast<float>()),
          shift(shapeFromWorld.translation().cast<float>()) {}

    Primitive primitive;
    /// The transform from the scene frame to the unit shape is `linear * point + shift`.
    Eigen::Matrix3f linear;
    Vec3f shift;
};

/// Pointers to rays and to their results. Each array holds whole packets.
struct RayLanes {
    std::array<const float*, 3> origin, direction;
    const float* near;
    float* far; ///< Reduced to each hit's distance times its `precedence`.
    float* distance;
    uint32_t* instance;
    uint32_t* face;
};

/// Intersects a primitive with each packet of rays that has a bit in `packets`, and keeps the nearer
/// hits. The rays travel along `heading` times their directions.
void meetPrimitive(const CastShape& shape, const PlacedPrimitive& placed, const RayLanes& rays,
                   uint32_t packets, float heading, float precedence = 1);

} // namespace rigsight
