#pragma once

// The seven SDF primitives as exact unit shapes under a transform. Each spans -1 to 1 on every axis, except
// that a plane has no thickness and a capsule is longer along Z by its straight part.

#include "core/model/shape.h"
#include "core/render/assets/triangle_mesh.h"

#include <optional>

namespace rigsight {

struct Primitive {
    enum class Kind { Box, Sphere, Cylinder, Capsule, Cone, Plane };

    Kind kind = Kind::Box;
    float straight = 0; ///< Half of a capsule's straight part, in radii.

    auto operator<=>(const Primitive&) const = default;
};

/// The ids of a primitive's faces. On a box, the id is instead the axis of the face: 0, 1 or 2.
constexpr uint32_t curvedFace = 0;
constexpr uint32_t endFace = 2;

struct SizedPrimitive {
    Primitive primitive;
    Affine shapeFromUnit;
};

/// Returns the unit primitive and its transform; empty for a shape made of triangles, or one with no area.
std::optional<SizedPrimitive> primitiveOf(const Shape& shape);

Bounds boundsOf(const Primitive& primitive);
/// Returns the outward normal, not normalised, at a point in the unit shape's frame.
Vec3f normalOn(const Primitive& primitive, uint32_t face, const Vec3f& point);
/// Returns the texture coordinates at a point in the unit shape's frame, mapped as Gazebo maps them.
Vec2f uvOn(const Primitive& primitive, uint32_t face, const Vec3f& point);

/// Returns a mesh whose vertices lie on the unit shape, with `segments` around each circle.
TriangleMesh tessellate(const Primitive& primitive, int segments);

} // namespace rigsight
