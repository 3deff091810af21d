#include "core/render/raycast/ray_caster.h"

#include "core/render/raycast/mesh_trees.h"

#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <set>

namespace rigsight {
namespace {

/// The rays that the beam caster left for Embree, packed so that Embree's packets are full.
struct Remainder {
    RayBatch rays;
    PerRay<uint8_t> owner;

    void add(const RayBatch& all, size_t i, float far) {
        owner[rays.count] = static_cast<uint8_t>(i);
        rays.set(rays.count++, all.originOf(i), all.directionOf(i), all.near[i], far);
    }
};

std::vector<CastShape> withTreesBuilt(std::vector<CastShape> shapes) {
    std::set<const MeshTrees*> unbuilt;
    for (const CastShape& shape : shapes)
        if (shape.trees && !shape.trees->isBuilt())
            unbuilt.insert(shape.trees);
    if (!unbuilt.empty())
        tbb::this_task_arena::isolate(
            [&] { tbb::parallel_for_each(unbuilt, [](const MeshTrees* trees) { trees->build(); }); });
    return shapes;
}

} // namespace

RayCaster::RayCaster(std::vector<CastShape> shapes)
    : shapes_(withTreesBuilt(std::move(shapes))), beams_(shapes_) {}

const EmbreeCaster& RayCaster::embree() const {
    // Without isolation, this thread might steal a tile while it waits for the build, and re-enter
    // `call_once`.
    std::call_once(embreeBuilt_,
                   [this] { tbb::this_task_arena::isolate([this] { embree_.emplace(shapes_); }); });
    return *embree_;
}

void RayCaster::intersect(const RayBatch& rays, HitBatch& hits) const {
    const std::optional<RaySet> unsettled = beams_.sweep(rays, sightHeading, hits);
    if (!unsettled)
        return embree().intersect(rays, hits);
    if (unsettled->packets == 0)
        return;
    Remainder rest;
    unsettled->forEach([&](size_t i) { rest.add(rays, i, std::min(rays.far[i], hits.distance[i])); });
    HitBatch nearer;
    embree().intersect(rest.rays, nearer);
    for (size_t i = 0; i < rest.rays.count; ++i)
        if (nearer.instance[i] != noInstance)
            hits.set(rest.owner[i], nearer.distance[i], nearer.instance[i], nearer.barycentricHitOf(i));
}

void RayCaster::findOccluded(const RayBatch& rays, PerRay<bool>& blocked) const {
    HitBatch hits;
    const std::optional<RaySet> unsettled = beams_.sweep(rays, lightHeading, hits);
    if (!unsettled)
        return embree().findOccluded(rays, blocked);
    blocked = {};
    for (size_t i = 0, count = rays.count; i < count; ++i)
        blocked[i] = hits.instance[i] != noInstance;
    Remainder rest;
    unsettled->forEach([&](size_t i) {
        if (!blocked[i])
            rest.add(rays, i, rays.far[i]);
    });
    if (rest.rays.count == 0)
        return;
    PerRay<bool> stopped;
    embree().findOccluded(rest.rays, stopped);
    for (size_t i = 0; i < rest.rays.count; ++i)
        blocked[rest.owner[i]] = stopped[i];
}

void RayCaster::findOccluded(const RayBatch& rays, const Vec3f& lamp, PerRay<bool>& blocked) const {
    // Short of the point by more than rounding and precedence can move its own surface.
    constexpr float end = 1 - 2 * widestPrecedence;
    constexpr float start = 1e-4F; // a lamp may lie in the surface of its ceiling
    RayBatch fromLamp;
    const size_t count = fromLamp.count = rays.count;
    for (int axis = 0; axis < 3; ++axis) {
        const float position = lamp[axis];
        for (size_t i = 0; i < count; ++i) {
            fromLamp.origin[axis][i] = position;
            fromLamp.direction[axis][i] = rays.origin[axis][i] - position;
        }
    }
    for (size_t i = 0; i < count; ++i) {
        fromLamp.near[i] = start;
        fromLamp.far[i] = rays.far[i] > 0 ? end : -1;
    }
    HitBatch hits;
    intersect(fromLamp, hits);
    blocked = {};
    for (size_t i = 0; i < count; ++i)
        blocked[i] = hits.instance[i] != noInstance;
}

} // namespace rigsight
