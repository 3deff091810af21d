#include "core/render/shading/surface.h"

#include "core/render/scene.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/shading/surface.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

using Kind = Primitive::Kind;

/// Roughly the area of a curved unit shape that one whole texture covers.
constexpr float curvedFaceArea = 12.6F;

struct Surfaces {
    Vectors normal, shadowStart;
    Floats u, v, uvPerArea;
};

/// Computes surface properties for one SIMD vector of rays that hit the same instance.
class SurfaceFinder {
public:
    SurfaceFinder(const Instance& instance, RayRun run, const HitBatch& hits)
        : instance_(instance),
          run_(run),
          hits_(hits),
          textured_(instance.isTextured()),
          shapeAxes_(instance.shapeFromScene.linear()),
          forNormals_(shapeAxes_.transpose()) {}

    HWY_INLINE Surfaces onPrimitive(size_t first, const Vectors& position) const {
        const Kind kind = instance_.primitive.kind;
        const Vectors point = shapeAxes_ * position + all(Vec3f(instance_.shapeFromScene.translation()));
        const Floats face = hn::ConvertTo(Tag(), loadInts(hits_.face[first]));
        Surfaces surfaces = onFlatFace(face, point, position);
        if (kind == Kind::Box || kind == Kind::Plane)
            return surfaces;
        const Mask curved = hn::Eq(face, all(curvedFace));
        const Vectors local = curvedNormalAt(point);
        const Vectors normal = forNormals_ * local;
        const Floats perLength = all(1) / lengthOf(normal);
        surfaces.normal = choose(curved, normal * perLength, surfaces.normal);
        if (textured_) {
            const float scale =
                instance_.shapeVolumePerWorldVolume / (curvedFaceArea * (1 + instance_.primitive.straight));
            surfaces.uvPerArea =
                hn::IfThenElse(curved, lengthOf(local) * perLength * all(scale), surfaces.uvPerArea);
            wrapUv(first, point, surfaces);
        }
        return surfaces;
    }

    HWY_INLINE Surfaces onMesh(size_t first, Mask inRun, const Vectors& position) {
        const TriangleMesh& mesh = instance_.part->mesh;
        const HitTriangles triangles = trianglesAt(first, inRun);
        const Floats u = load(hits_.u[first]);
        const Floats v = load(hits_.v[first]);
        const auto [a, b, c] = atCorners(mesh.positions, triangles);
        const Vectors ab = b - a;
        const Vectors ac = c - a;
        const auto* sole = triangles.count == 1 ? triangles.each[0].first : nullptr;
        if (std::exchange(lastTriangle_, sole) != sole || !sole) {
            // Its length is twice the triangle's world area, divided by the transform's volume scale.
            const Vectors facet = forNormals_ * cross(ab, ac);
            perLength_ = all(1) / lengthOf(facet);
            facetNormal_ = facet * perLength_;
        }
        Surfaces surfaces{facetNormal_, position, all(0), all(0), all(0)};
        if (textured_ && !mesh.uvs.empty()) {
            const auto [uvA, uvB, uvC] = atCorners(mesh.uvs, triangles);
            const Vectors uv = uvA + (uvB - uvA) * u + (uvC - uvA) * v;
            surfaces.u = uv.x;
            surfaces.v = uv.y;
            surfaces.uvPerArea = hn::Abs(cross(uvB - uvA, uvC - uvA).z) *
                                 all(instance_.shapeVolumePerWorldVolume) * perLength_;
        }
        if (mesh.normals.empty())
            return surfaces;
        const auto [na, nb, nc] = atCorners(mesh.normals, triangles);
        const Floats w = all(1) - u - v;
        const Vectors smooth = forNormals_ * (na * w + nb * u + nc * v);
        const Mask sound = hn::Gt(dot(smooth, surfaces.normal), all(0)); // not zero, NaN or inward
        // Rise towards the corners' tangent planes, or facets would shadow each other in steps.
        const Vectors fromA = ab * u + ac * v;
        const Vectors rise = na * (w * hn::Max(hn::Neg(dot(fromA, na)), all(0))) +
                             nb * (u * hn::Max(dot(ab - fromA, nb), all(0))) +
                             nc * (v * hn::Max(dot(ac - fromA, nc), all(0)));
        surfaces.shadowStart = choose(sound, position + instance_.worldFromShapeAxes * rise, position);
        surfaces.normal = choose(sound, smooth * (all(1) / lengthOf(smooth)), surfaces.normal);
        return surfaces;
    }

    bool textured() const { return textured_; }

private:
    /// The SIMD equivalent of `normalOn` and `uvOn` for flat faces.
    HWY_INLINE Surfaces onFlatFace(Floats face, const Vectors& point, const Vectors& position) const {
        const auto& [x, y, z] = instance_.flatFaces;
        if (instance_.primitive.kind == Kind::Plane)
            return {all(z.first), position, hn::MulAdd(point.x, all(0.5F), all(0.5F)),
                    hn::MulAdd(point.y, all(-0.5F), all(0.5F)), all(z.second)};
        const Mask onX = hn::Eq(face, all(0));
        const Mask onY = hn::Eq(face, all(1));
        const auto pick = [&](Floats forX, Floats forY, Floats forZ)
                              HWY_ATTR { return hn::IfThenElse(onX, forX, hn::IfThenElse(onY, forY, forZ)); };
        const Floats side = hn::CopySign(all(1), pick(point.x, point.y, point.z));
        return {
            choose(onX, all(x.first), choose(onY, all(y.first), all(z.first))) * side, position,
            hn::MulAdd(pick(side * point.y, hn::Neg(side * point.x), hn::Neg(point.y)), all(0.5F), all(0.5F)),
            hn::MulAdd(pick(point.z, point.z, side * point.x), all(-0.5F), all(0.5F)),
            pick(all(x.second), all(y.second), all(z.second))};
    }

    HWY_INLINE Vectors curvedNormalAt(const Vectors& point) const {
        if (instance_.primitive.kind == Kind::Cylinder)
            return {point.x, point.y, all(0)};
        if (instance_.primitive.kind == Kind::Cone)
            return {point.x, point.y,
                    hn::MulAdd(lengthOf({point.x, point.y, all(0)}), all(0.5F), all(1e-12F))};
        const float straight = instance_.primitive.straight;
        return {point.x, point.y, point.z - hn::Clamp(point.z, all(-straight), all(straight))};
    }

    HWY_INLINE void wrapUv(size_t first, const Vectors& point, Surfaces& surfaces) const {
        std::array<Packet<float>, 3> at;
        store(point, at, 0);
        for (size_t i = std::max(first, run_.begin); i < std::min(first + lanes, run_.end); ++i) {
            const size_t lane = i - first;
            const Vec2f uv =
                uvOn(instance_.primitive, hits_.face[i], {at[0][lane], at[1][lane], at[2][lane]});
            at[0][lane] = uv.x();
            at[1][lane] = uv.y();
        }
        surfaces.u = load(at[0][0]);
        surfaces.v = load(at[1][0]);
    }

    /// The different triangles that a vector of rays hit, each with a bit for its lanes. There are seldom
    /// many.
    struct HitTriangles {
        size_t count = 0;
        Packet<std::pair<const std::array<uint32_t, 3>*, unsigned>> each;
    };

    HWY_INLINE HitTriangles trianglesAt(size_t first, Mask inRun) const {
        HitTriangles triangles;
        const Ints faces = loadInts(hits_.face[first]);
        for (unsigned left = bitsOf(inRun); left != 0;) {
            const uint32_t face = hits_.face[first + std::countr_zero(left)];
            const unsigned same =
                bitsOf(hn::RebindMask(Tag(), hn::Eq(faces, allInts(static_cast<int32_t>(face)))));
            triangles.each[triangles.count++] = {&instance_.part->mesh.triangles[face], same};
            left &= ~same;
        }
        return triangles;
    }

    /// Returns a vertex attribute at each lane's three corners.
    template <typename Vector>
    static HWY_INLINE std::array<Vectors, 3> atCorners(const std::vector<Vector>& values,
                                                       const HitTriangles& triangles) {
        const auto at = [&](size_t triangle, size_t corner) HWY_ATTR {
            const Vector& value = values[(*triangles.each[triangle].first)[corner]];
            constexpr bool flat = Vector::SizeAtCompileTime == 2;
            return Vectors{all(value[0]), all(value[1]), all(flat ? 0 : value[flat ? 0 : 2])};
        };
        Vectors a = at(0, 0);
        Vectors b = at(0, 1);
        Vectors c = at(0, 2);
        for (size_t i = 1; i < triangles.count; ++i) {
            const Mask own = maskOf(triangles.each[i].second);
            a = choose(own, at(i, 0), a);
            b = choose(own, at(i, 1), b);
            c = choose(own, at(i, 2), c);
        }
        return {a, b, c};
    }

    const Instance& instance_;
    RayRun run_;
    const HitBatch& hits_;
    bool textured_;
    Eigen::Matrix3f shapeAxes_, forNormals_;

    /// The triangle that the whole of the last vector hit, if it hit only one. The next vector often hits it
    /// too, and keeps its normal.
    const std::array<uint32_t, 3>* lastTriangle_ = nullptr;
    Vectors facetNormal_ = all(Vec3f(0, 0, 0));
    Floats perLength_ = all(0);
};

/// Each vertex is found through its triangle, so both reads may wait for memory. A pass of its own lets
/// those waits overlap. A triangle's other corners are most often in the same cache line, and so are those of
/// the rays that are left out.
HWY_INLINE void prefetchVertices(const TriangleMesh& mesh, RayRun run, const HitBatch& hits) {
    for (size_t ray = run.begin; ray < run.end; ray += 3) {
        const uint32_t vertex = mesh.triangles[hits.face[ray]][0];
        __builtin_prefetch(&mesh.positions[vertex]);
        if (!mesh.normals.empty())
            __builtin_prefetch(&mesh.normals[vertex]);
        if (!mesh.uvs.empty())
            __builtin_prefetch(&mesh.uvs[vertex]);
    }
}

void findLanes(const Instance& instance, RayRun run, const RayBatch& rays, const HitBatch& hits,
               SurfaceBatch& batch) {
    if (instance.part)
        prefetchVertices(instance.part->mesh, run, hits);
    SurfaceFinder finder(instance, run, hits);
    forLanes(run, [&](size_t i, Mask inRun) HWY_ATTR {
        const Vectors direction = load(rays.direction, i);
        const Vectors position = load(rays.origin, i) + direction * load(hits.distance[i]);
        Surfaces surfaces =
            instance.part ? finder.onMesh(i, inRun, position) : finder.onPrimitive(i, position);
        if (instance.material.doubleSided) {
            const Mask behind = hn::Gt(dot(surfaces.normal, direction), all(0));
            surfaces.normal = choose(behind, surfaces.normal * all(-1), surfaces.normal);
            surfaces.shadowStart = choose(behind, position, surfaces.shadowStart);
        }
        storeWhere(inRun, position, batch.position, i);
        storeWhere(inRun, surfaces.normal, batch.normal, i);
        storeWhere(inRun, surfaces.shadowStart, batch.shadowStart, i);
        if (finder.textured()) {
            storeWhere(inRun, surfaces.u, batch.u[i]);
            storeWhere(inRun, surfaces.v, batch.v[i]);
            storeWhere(inRun, surfaces.uvPerArea, batch.uvPerArea[i]);
        }
    });
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(findLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

void prepareSurface(Instance& instance) {
    // The area of a unit shape's flat face, which one whole texture covers.
    constexpr float flatFaceArea = 4;
    instance.worldFromShapeAxes = instance.worldFromShape.linear().cast<float>();
    instance.shapeVolumePerWorldVolume = std::abs(instance.shapeFromScene.linear().determinant());
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3f normal = instance.shapeFromScene.linear().row(axis);
        instance.flatFaces[axis] = {normal.normalized(),
                                    instance.shapeVolumePerWorldVolume / normal.norm() / flatFaceArea};
    }
}

void findSurfaces(const Instance& instance, RayRun run, const RayBatch& rays, const HitBatch& hits,
                  SurfaceBatch& surfaces) {
    HWY_DYNAMIC_DISPATCH(findLanes)(instance, run, rays, hits, surfaces);
}

void findSurfaces(const Scene& scene, const RayBatch& rays, const HitBatch& hits, SurfaceBatch& surfaces) {
    forEachRun(hits, rays.count, [&](RayRun run, uint32_t instance) {
        if (instance != noInstance)
            findSurfaces(scene.instances()[instance], run, rays, hits, surfaces);
    });
}

Vec2f uvAt(const Instance& instance, const BarycentricHit& spot, const Vec3f& position) {
    if (!instance.part)
        return uvOn(instance.primitive, spot.face, instance.shapeFromScene * position);
    const TriangleMesh& mesh = instance.part->mesh;
    if (mesh.uvs.empty())
        return Vec2f::Zero();
    const auto [a, b, c] = mesh.triangles[spot.face];
    return mesh.uvs[a] + (mesh.uvs[b] - mesh.uvs[a]) * spot.u + (mesh.uvs[c] - mesh.uvs[a]) * spot.v;
}

float alphaAt(const Instance& instance, const BarycentricHit& spot, const Vec3f& position) {
    return Texture::alphaOf(instance.albedo->sample(wrappedUv(instance, uvAt(instance, spot, position)), 0));
}

Colour diffuseAt(const Instance& instance, const BarycentricHit& spot) {
    if (!instance.hasVertexColours)
        return instance.material.diffuse;
    const TriangleMesh& mesh = instance.part->mesh;
    const auto [a, b, c] = mesh.triangles[spot.face];
    const Colour own =
        mesh.colours[a] * (1 - spot.u - spot.v) + mesh.colours[b] * spot.u + mesh.colours[c] * spot.v;
    return own * instance.vertexTint;
}

Vec2f wrappedUv(const Instance& instance, Vec2f uv) {
    for (int axis = 0; axis < 2; ++axis) {
        const Material::Wrap wrap = instance.material.wrap[axis];
        if (wrap == Material::Wrap::Repeat)
            continue;
        if (wrap == Material::Wrap::Mirror)
            uv[axis] = std::abs(uv[axis] - 2 * std::floor(uv[axis] / 2 + 0.5F));
        // Sampling repeats the image, so the outermost half texel would mix with the other side.
        const Texture* main = (instance.albedo ? instance.albedo : instance.glow).get();
        const Image<Texture::Texel>& image = (main ? *main : *instance.maps.front().second).image();
        const float edge = 0.5F / static_cast<float>(axis == 0 ? image.width() : image.height());
        uv[axis] = std::clamp(uv[axis], edge, 1 - edge);
    }
    return uv;
}

void wrapUvs(const Instance& instance, RayRun run, SurfaceBatch& surfaces) {
    if (instance.material.wrap == std::array{Material::Wrap::Repeat, Material::Wrap::Repeat})
        return;
    for (size_t i = run.begin; i < run.end; ++i) {
        const Vec2f uv = wrappedUv(instance, {surfaces.u[i], surfaces.v[i]});
        surfaces.u[i] = uv.x();
        surfaces.v[i] = uv.y();
    }
}

} // namespace rigsight
#endif
