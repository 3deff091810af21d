#pragma once

// The seven SDF primitives as exact unit shapes under a transform. Each spans -1 to 1 on every axis,
// except that a plane has no thickness and a capsule is longer along Z by its straight part.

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

/// Which part of a primitive a ray met. On a box it is the axis of the face: 0, 1 or 2.
constexpr uint32_t curvedFace = 0;
constexpr uint32_t endFace = 2;

struct SizedPrimitive {
    Primitive primitive;
    Affine shapeFromUnit;
};

/// Empty for a mesh, and for a shape with nothing to see.
std::optional<SizedPrimitive> primitiveOf(const Shape& shape);

Bounds boundsOf(const Primitive& primitive);
/// Outward, and not of unit length.
Vec3f normalOn(const Primitive& primitive, uint32_t face, const Vec3f& point);
/// Textures lie on primitives the way Gazebo lays them.
Vec2f uvOn(const Primitive& primitive, uint32_t face, const Vec3f& point);

/// Triangles whose corners lie on the surface, with `segments` around each circle.
TriangleMesh tessellate(const Primitive& primitive, int segments);

} // namespace rigsight
