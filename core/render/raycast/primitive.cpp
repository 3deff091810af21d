#include "core/render/raycast/primitive.h"

#include "core/base/units.h"

#include <algorithm>

namespace rigsight {
namespace {

using Kind = Primitive::Kind;

constexpr auto piF = static_cast<float>(pi);

struct ToPrimitive {
    using Result = std::optional<SizedPrimitive>;

    static Result sized(Primitive primitive, const Vec3& halfSize) {
        if ((halfSize.array() > 0).count() < 2)
            return std::nullopt;
        // People draw flat cards as boxes of no thickness, and the transform must stay invertible.
        return SizedPrimitive{primitive, Affine(Eigen::Scaling(Vec3(halfSize.cwiseMax(1e-6))))};
    }

    Result operator()(const BoxShape& s) const { return sized({Kind::Box}, s.size / 2); }
    Result operator()(const SphereShape& s) const { return sized({Kind::Sphere}, Vec3::Constant(s.radius)); }
    Result operator()(const EllipsoidShape& s) const { return sized({Kind::Sphere}, s.radii); }
    Result operator()(const CylinderShape& s) const {
        return sized({Kind::Cylinder}, {s.radius, s.radius, s.length / 2});
    }
    Result operator()(const ConeShape& s) const {
        return sized({Kind::Cone}, {s.radius, s.radius, s.length / 2});
    }
    Result operator()(const CapsuleShape& s) const {
        return sized({Kind::Capsule, static_cast<float>(s.length / 2 / s.radius)}, Vec3::Constant(s.radius));
    }
    Result operator()(const PlaneShape& s) const {
        if (s.size.minCoeff() <= 0)
            return std::nullopt;
        const Vec3 normal = s.normal.normalized();
        const Vec3 axis = Vec3::UnitZ().cross(normal);
        const Eigen::AngleAxisd turn(std::atan2(axis.norm(), normal.z()),
                                     axis.norm() > 1e-12 ? axis.normalized() : Vec3::UnitX());
        return SizedPrimitive{{Kind::Plane},
                              Affine(turn * Eigen::Scaling(s.size.x() / 2, s.size.y() / 2, 1.0))};
    }
    Result operator()(const auto& /*other*/) const { return std::nullopt; }
};

/// The fraction of a full turn from the second axis towards the first.
float turns(float first, float second) {
    const float fraction = std::atan2(first, second) / (2 * piF);
    return fraction < 0 ? fraction + 1 : fraction;
}

float polarFraction(float cosine) {
    return std::acos(std::clamp(cosine, -1.0F, 1.0F)) / piF;
}

Vec2f uvOnBox(uint32_t axis, const Vec3f& p) {
    const float side = p[axis] > 0 ? 1 : -1;
    Vec2f centred(-p.y(), -side * p.x());
    if (axis == 0)
        centred = {side * p.y(), -p.z()};
    else if (axis == 1)
        centred = {-side * p.x(), -p.z()};
    return centred / 2 + Vec2f::Constant(0.5F);
}

/// Each end and the straight part take a third of the image.
float capsuleV(float straight, float z) {
    if (z >= straight)
        return polarFraction(z - straight) * 2 / 3;
    if (z <= -straight)
        return (1 + 2 * polarFraction(z + straight)) / 3;
    return 0.5F - z / straight / 6;
}

/// Adds a grid of quads. `pointAt(s, t)` runs over 0 to 1, and s × t points outward.
template <typename PointAt>
void addPatch(TriangleMesh& mesh, const Primitive& primitive, uint32_t face, int columns, int rows,
              PointAt pointAt) {
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const float s = static_cast<float>(column) / columns;
            const float t = static_cast<float>(row) / rows;
            mesh.positions.push_back(pointAt(s, t));
            // Sample slightly inside the patch, so that seams, poles and tips get this patch's normal and UV.
            const Vec3f inside = pointAt(std::clamp(s, 1e-4F, 1 - 1e-4F), std::clamp(t, 1e-4F, 1 - 1e-4F));
            mesh.normals.push_back(normalOn(primitive, face, inside).normalized());
            mesh.uvs.push_back(uvOn(primitive, face, inside));
        }
    }
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const uint32_t low = first + row * (columns + 1) + column;
            const uint32_t high = low + columns + 1;
            mesh.triangles.push_back({low, low + 1, high + 1});
            mesh.triangles.push_back({low, high + 1, high});
        }
    }
}

/// Returns a point on a circle. `turn` runs from 0 to 1 counter-clockwise about Z, from the texture's seam at
/// +Y.
Vec3f onCircle(float turn, float radius, float z) {
    return {-radius * std::sin(2 * piF * turn), radius * std::cos(2 * piF * turn), z};
}

/// Returns a point on the unit sphere. `rise` runs from 0 at the bottom pole to 1 at the top.
Vec3f onSphere(float turn, float rise) {
    return onCircle(turn, std::sin(piF * rise), -std::cos(piF * rise));
}

} // namespace

std::optional<SizedPrimitive> primitiveOf(const Shape& shape) {
    return std::visit(ToPrimitive{}, shape);
}

Bounds boundsOf(const Primitive& primitive) {
    const Vec3 corner(1, 1, primitive.kind == Kind::Plane ? 0 : 1 + primitive.straight);
    return {-corner, corner};
}

Vec3f normalOn(const Primitive& primitive, uint32_t face, const Vec3f& point) {
    if (primitive.kind == Kind::Plane)
        return Vec3f::UnitZ();
    if (primitive.kind == Kind::Box || face == endFace)
        return Vec3f::Unit(face) * (point[face] > 0 ? 1.0F : -1.0F);
    if (primitive.kind == Kind::Cylinder)
        return {point.x(), point.y(), 0};
    if (primitive.kind == Kind::Cone)
        return {point.x(), point.y(), point.head<2>().norm() / 2 + 1e-12F};
    return {point.x(), point.y(), point.z() - std::clamp(point.z(), -primitive.straight, primitive.straight)};
}

Vec2f uvOn(const Primitive& primitive, uint32_t face, const Vec3f& point) {
    if (primitive.kind == Kind::Plane)
        return {(1 + point.x()) / 2, (1 - point.y()) / 2};
    if (primitive.kind == Kind::Box || face == endFace)
        return uvOnBox(face, point);
    if (primitive.kind == Kind::Sphere)
        return {turns(point.x(), point.z()), polarFraction(point.y())};
    if (primitive.kind == Kind::Capsule)
        return {turns(-point.x(), point.y()), capsuleV(primitive.straight, point.z())};
    return {turns(point.x(), point.y()), (1 + point.z()) / 2};
}

TriangleMesh tessellate(const Primitive& primitive, int segments) {
    TriangleMesh mesh;
    const auto add = [&](uint32_t face, int columns, int rows, auto pointAt) {
        addPatch(mesh, primitive, face, columns, rows, pointAt);
    };
    const Vec3f up(0, 0, primitive.straight);
    switch (primitive.kind) {
    case Kind::Plane:
        add(endFace, 1, 1, [](float s, float t) { return Vec3f(2 * s - 1, 2 * t - 1, 0); });
        break;
    case Kind::Box:
        for (uint32_t axis = 0; axis < 3; ++axis)
            for (const float side : {-1.0F, 1.0F})
                add(axis, 1, 1, [=](float s, float t) -> Vec3f {
                    return Vec3f::Unit(axis) * side + Vec3f::Unit((axis + 1) % 3) * side * (2 * s - 1) +
                           Vec3f::Unit((axis + 2) % 3) * (2 * t - 1);
                });
        break;
    case Kind::Sphere: // its texture's poles are on Y
        add(curvedFace, segments, segments / 2, [](float s, float t) {
            const Vec3f p = onSphere(s, t);
            return Vec3f(-p.x(), p.z(), p.y());
        });
        break;
    case Kind::Capsule:
        add(curvedFace, segments, segments / 4,
            [&](float s, float t) -> Vec3f { return onSphere(s, t / 2) - up; });
        add(curvedFace, segments, 1, [&](float s, float t) { return onCircle(s, 1, up.z() * (2 * t - 1)); });
        add(curvedFace, segments, segments / 4,
            [&](float s, float t) -> Vec3f { return onSphere(s, (1 + t) / 2) + up; });
        break;
    case Kind::Cylinder:
        add(endFace, segments, 1, [](float s, float t) { return onCircle(s, t, -1); });
        add(curvedFace, segments, 1, [](float s, float t) { return onCircle(s, 1, 2 * t - 1); });
        add(endFace, segments, 1, [](float s, float t) { return onCircle(s, 1 - t, 1); });
        break;
    case Kind::Cone:
        add(endFace, segments, 1, [](float s, float t) { return onCircle(s, t, -1); });
        add(curvedFace, segments, 4, [](float s, float t) { return onCircle(s, 1 - t, 2 * t - 1); });
        break;
    }
    return mesh;
}

} // namespace rigsight
