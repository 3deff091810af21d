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

} // namespace

void prepareFlatFaces(Instance& instance) {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3f normal = normalInWorld(instance, Vec3f::Unit(axis));
        instance.flatFaces[axis] = {normal.normalized(),
                                    shapeVolumePerWorldVolume(instance) / normal.norm() / flatFaceArea};
    }
}

void SurfaceFinder::enterFacet(const Instance& instance, uint32_t face) {
    instance_ = &instance;
    face_ = face;
    const TriangleMesh& mesh = instance.part->mesh;
    const auto [a, b, c] = mesh.triangles[face];
    ab_ = mesh.positions[b] - mesh.positions[a];
    ac_ = mesh.positions[c] - mesh.positions[a];
    const Vec3f across = ab_.cross(ac_);
    const Vec3f facet = normalInWorld(instance, across);
    const float perLength = 1 / facet.norm();
    normal_ = facet * perLength;

    constexpr float flatSineSquared = 1e-8F; // what rounding leaves of a normal that is the facet's own
    curved_ = !mesh.normals.empty() &&
              (mesh.normals[a] != mesh.normals[b] || mesh.normals[a] != mesh.normals[c] ||
               mesh.normals[a].cross(across).squaredNorm() > flatSineSquared * across.squaredNorm());

    uvA_ = uvAb_ = uvAc_ = Vec2f::Zero();
    uvPerArea_ = 0;
    if (mesh.uvs.empty())
        return;
    uvA_ = mesh.uvs[a];
    uvAb_ = mesh.uvs[b] - uvA_;
    uvAc_ = mesh.uvs[c] - uvA_;
    uvPerArea_ = std::abs(uvAb_.x() * uvAc_.y() - uvAb_.y() * uvAc_.x()) *
                 shapeVolumePerWorldVolume(instance) * perLength;
}

Surface SurfaceFinder::onFacet(const Spot& spot, const Vec3f& position, bool textured) const {
    Surface surface{normal_, position,
                    textured ? Vec2f(uvA_ + uvAb_ * spot.u + uvAc_ * spot.v) : Vec2f::Zero(),
                    textured ? uvPerArea_ : 0};
    if (!curved_)
        return surface;
    const TriangleMesh& mesh = instance_->part->mesh;
    const auto [a, b, c] = mesh.triangles[face_];
    const Vec3f& na = mesh.normals[a];
    const Vec3f& nb = mesh.normals[b];
    const Vec3f& nc = mesh.normals[c];
    const float w = 1 - spot.u - spot.v;
    const Vec3f smooth = normalInWorld(*instance_, na * w + nb * spot.u + nc * spot.v);
    if (smooth.dot(normal_) > 0) { // false for zero, NaN and inward normals
        // Rise towards the corners' tangent planes, or facets would shadow each other in steps.
        const Vec3f fromA = ab_ * spot.u + ac_ * spot.v;
        const Vec3f rise = na * (w * std::max(0.0F, -fromA.dot(na))) +
                           nb * (spot.u * std::max(0.0F, (ab_ - fromA).dot(nb))) +
                           nc * (spot.v * std::max(0.0F, (ac_ - fromA).dot(nc)));
        surface.shadowStart += instance_->worldFromShape.linear().cast<float>() * rise;
        surface.normal = smooth * (1 / smooth.norm());
    }
    return surface;
}

[[gnu::flatten]] Surface SurfaceFinder::at(const Instance& instance, const Spot& spot, const Vec3f& position,
                                           const Vec3f& rayDirection, bool textured) {
    if (instance.part && (&instance != instance_ || spot.face != face_))
        enterFacet(instance, spot.face);
    Surface surface =
        instance.part ? onFacet(spot, position, textured) : onPrimitive(instance, spot, position, textured);
    if (instance.material.doubleSided && surface.normal.dot(rayDirection) > 0) {
        surface.normal = -surface.normal;
        surface.shadowStart = position;
    }
    return surface;
}

} // namespace rigsight
