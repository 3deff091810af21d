#include "core/render/surface.h"

#include "core/render/scene.h"

namespace rigsight {
namespace {

/// Carries a normal into the world; its length becomes the growth of an area over that of a volume.
Vec3f normalInWorld(const Instance& instance, const Vec3f& normalInShape) {
    return instance.shapeFromWorld.linear().transpose() * normalInShape;
}

float shapeVolumePerWorldVolume(const Instance& instance) {
    return std::abs(instance.shapeFromWorld.linear().determinant());
}

/// The areas of the unit shapes that one whole texture covers; roughly, for the curved ones.
constexpr float flatFaceArea = 4;
constexpr float curvedFaceArea = 12.6F;

Surface onPrimitive(const Instance& instance, const Spot& spot, const Vec3f& position, bool textured) {
    const Vec3f point = instance.shapeFromWorld.linear() * position + instance.shapeFromWorld.translation();
    if (instance.primitive.kind == Primitive::Kind::Box || spot.face == endFace) {
        const auto& [normal, uvPerArea] = instance.flatFaces[spot.face];
        const bool positive = point[spot.face] > 0 || instance.primitive.kind == Primitive::Kind::Plane;
        return {normal * (positive ? 1.0F : -1.0F), position,
                textured ? uvOn(instance.primitive, spot.face, point) : Vec2f::Zero(),
                textured ? uvPerArea : 0};
    }
    const Vec3f local = normalOn(instance.primitive, spot.face, point);
    const Vec3f normal = normalInWorld(instance, local);
    const float perLength = 1 / normal.norm();
    Surface surface{normal * perLength, position, Vec2f::Zero(), 0};
    if (textured) {
        surface.uv = uvOn(instance.primitive, spot.face, point);
        surface.uvPerArea = shapeVolumePerWorldVolume(instance) * local.norm() * perLength /
                            (curvedFaceArea * (1 + instance.primitive.straight));
    }
    return surface;
}

Surface onMesh(const Instance& instance, const Spot& spot, const Vec3f& position, bool textured) {
    const TriangleMesh& mesh = instance.part->mesh;
    const auto [a, b, c] = mesh.triangles[spot.face];
    const float w = 1 - spot.u - spot.v;
    const Vec3f ab = mesh.positions[b] - mesh.positions[a];
    const Vec3f ac = mesh.positions[c] - mesh.positions[a];
    const Vec3f facet = normalInWorld(instance, ab.cross(ac));
    const float perLength = 1 / facet.norm();
    Surface surface{facet * perLength, position, Vec2f::Zero(), 0};

    if (!mesh.normals.empty()) {
        const Vec3f& na = mesh.normals[a];
        const Vec3f& nb = mesh.normals[b];
        const Vec3f& nc = mesh.normals[c];
        const Vec3f smooth = normalInWorld(instance, na * w + nb * spot.u + nc * spot.v);
        if (smooth.dot(surface.normal) > 0) { // false for zero, NaN and inward normals
            // Rise towards the corners' tangent planes, or facets would shadow each other in steps.
            const Vec3f fromA = ab * spot.u + ac * spot.v;
            const Vec3f rise = na * (w * std::max(0.0F, -fromA.dot(na))) +
                               nb * (spot.u * std::max(0.0F, (ab - fromA).dot(nb))) +
                               nc * (spot.v * std::max(0.0F, (ac - fromA).dot(nc)));
            surface.shadowStart += instance.worldFromShape.linear().cast<float>() * rise;
            surface.normal = smooth * (1 / smooth.norm());
        }
    }
    if (textured && !mesh.uvs.empty()) {
        const Vec2f uvAb = mesh.uvs[b] - mesh.uvs[a];
        const Vec2f uvAc = mesh.uvs[c] - mesh.uvs[a];
        surface.uv = mesh.uvs[a] + uvAb * spot.u + uvAc * spot.v;
        surface.uvPerArea = std::abs(uvAb.x() * uvAc.y() - uvAb.y() * uvAc.x()) *
                            shapeVolumePerWorldVolume(instance) * perLength;
    }
    return surface;
}

} // namespace

void prepareFlatFaces(Instance& instance) {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3f normal = normalInWorld(instance, Vec3f::Unit(axis));
        instance.flatFaces[axis] = {normal.normalized(),
                                    shapeVolumePerWorldVolume(instance) / normal.norm() / flatFaceArea};
    }
}

[[gnu::flatten]] Surface surfaceAt(const Instance& instance, const Spot& spot, const Vec3f& position,
                                   const Vec3f& rayDirection, bool textured) {
    Surface surface = instance.part ? onMesh(instance, spot, position, textured)
                                    : onPrimitive(instance, spot, position, textured);
    if (instance.material.doubleSided && surface.normal.dot(rayDirection) > 0) {
        surface.normal = -surface.normal;
        surface.shadowStart = position;
    }
    return surface;
}

} // namespace rigsight
