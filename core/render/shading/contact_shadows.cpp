#include "core/render/shading/contact_shadows.h"

#include "core/base/units.h"
#include "core/render/raycast/ray_caster.h"

namespace rigsight {
namespace {

// Each traced point uses one of a few rotations of a spiral of rays, and neighbours are averaged. Points
// with the same rotation are traced together, because parallel rays are several times as fast.
constexpr int contactRays = 5;
constexpr size_t contactTurns = 4;
constexpr float deepestContact = 0.9F;

/// Returns a direction in the hemisphere about +Z. Directions favour the horizon, where objects on the same
/// floor are.
Vec3f contactDirection(int ray, size_t turn) {
    const double step = static_cast<double>(turn) / contactTurns;
    const double rise = 0.1 + 0.85 * (ray + step) / contactRays;
    const double angle = ray * pi * (3 - std::sqrt(5.0)) + 2 * pi * step / contactRays;
    return Vec3(std::cos(angle), std::sin(angle), 0).cast<float>() *
               static_cast<float>(std::sqrt(1 - rise * rise)) +
           Vec3f(0, 0, static_cast<float>(rise));
}

/// Lowers each of `squaredGaps` to the squared distance between its point and the box. It has no branches, so
/// that it vectorises.
void lowerToGapsFrom(const Eigen::AlignedBox3f& box, size_t count, const VectorPerRay& points,
                     PerRay<float>& squaredGaps) {
    // Copies, which the compiler knows that the loop's stores cannot change.
    const Eigen::Array3f low = box.min().array();
    const Eigen::Array3f high = box.max().array();
    for (size_t i = 0; i < count; ++i) {
        float sum = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const float beyond = std::max(low[axis] - points[axis][i], points[axis][i] - high[axis]);
            const float gap = std::max(beyond, 0.0F);
            sum += gap * gap;
        }
        squaredGaps[i] = std::min(squaredGaps[i], sum);
    }
}

/// Whether two points are close enough, and face alike enough, to share their rays.
[[gnu::always_inline]] inline bool areNeighbours(const SurfaceBatch& surfaces, size_t one, size_t other,
                                                 float reach) {
    // By axis and without branches, so that a loop over the points vectorises.
    float squaredGap = 0;
    float cosine = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float gap = surfaces.shadowStart[axis][one] - surfaces.shadowStart[axis][other];
        squaredGap += gap * gap;
        cosine += surfaces.normal[axis][one] * surfaces.normal[axis][other];
    }
    return std::min(reach * reach / 50 - squaredGap, cosine - 0.85F) > 0;
}

/// Returns each point's rotation, or `contactTurns` if it is not traced. Pixels come in blocks of 4×4, and a
/// point leaves the tracing to its neighbour to the left or above.
PerRay<size_t> turnsOf(size_t count, const PerRay<bool>& near, const SurfaceBatch& surfaces, float reach) {
    PerRay<size_t> turns;
    for (size_t i = 0, traced = 0; i < count; ++i) {
        const auto serves = [&](size_t back) {
            return i >= back && turns[i - back] != contactTurns &&
                   areNeighbours(surfaces, i, i - back, reach);
        };
        turns[i] = !near[i] || serves(1) || serves(4) || serves(5) ? contactTurns : traced++ % contactTurns;
    }
    return turns;
}

/// Sets the light of each `near` point to the mean of its traced neighbours, in and just before its block.
void averageNeighbours(size_t count, const PerRay<bool>& near, const PerRay<size_t>& turns,
                       const SurfaceBatch& surfaces, float reach, PerRay<float>& light) {
    constexpr size_t block = 16;
    constexpr size_t lookBack = 5;
    const PerRay<float> traced = light;
    for (size_t first = 0; first < count; first += block) {
        const size_t end = std::min(count, first + block);
        std::array<float, block> sums{};
        std::array<float, block> neighbours{};
        for (size_t other = first - std::min(first, lookBack); other < end; ++other) {
            if (turns[other] == contactTurns)
                continue;
            for (size_t i = first; i < std::min(end, other < first ? other + lookBack + 1 : end); ++i) {
                const float weight = areNeighbours(surfaces, i, other, reach) ? 1 : 0;
                sums[i - first] += weight * traced[other];
                neighbours[i - first] += weight;
            }
        }
        for (size_t i = first; i < end; ++i)
            if (near[i] && neighbours[i - first] > 0)
                light[i] = sums[i - first] / neighbours[i - first];
    }
}

Eigen::Matrix3f axesAbout(const Vec3f& normal) {
    const Vec3f first = normal.unitOrthogonal();
    return (Eigen::Matrix3f() << first, normal.cross(first), normal).finished();
}

} // namespace

ContactShadows::ContactShadows(const Scene& scene)
    : caster_(scene.shadowCaster()), reach_(scene.world().environment.contactShadowRange) {
    for (const Instance& instance : scene.instances())
        // Floors and buildings are left out, or every pixel would need these rays.
        if (const Bounds bounds = transformed(instance.worldFromShape, instance.bounds());
            instance.castsShadows && bounds.sizes().maxCoeff() < 16 * reach_)
            neighbourhoods_.push_back(bounds.translated(-scene.origin()).cast<float>());
}

void ContactShadows::find(size_t count, const PerRay<bool>& wanted, const SurfaceBatch& surfaces,
                          PerRay<float>& light) const {
    light.fill(1);
    const auto pointAt = [&](size_t i) { return vectorAt(surfaces.shadowStart, i); };
    Eigen::AlignedBox3f all;
    for (size_t i = 0; i < count; ++i)
        if (wanted[i])
            all.extend(pointAt(i));
    const float squaredReach = reach_ * reach_;
    PerRay<float> squaredGaps;
    for (size_t i = 0; i < count; ++i)
        squaredGaps[i] = wanted[i] ? squaredReach : 0;
    for (const Eigen::AlignedBox3f& box : neighbourhoods_) {
        if (all.isEmpty() || box.squaredExteriorDistance(all) >= squaredReach)
            continue;
        lowerToGapsFrom(box, count, surfaces.shadowStart, squaredGaps);
        if (std::ranges::count(std::span(squaredGaps).first(count), squaredReach) == 0)
            break; // every point is near something
    }
    PerRay<bool> near{};
    for (size_t i = 0; i < count; ++i)
        near[i] = wanted[i] && squaredGaps[i] < squaredReach;

    const PerRay<size_t> turns = turnsOf(count, near, surfaces, reach_);
    for (size_t turn = 0; turn < contactTurns; ++turn) {
        PerRay<size_t> owner;
        PerRay<Eigen::Matrix3f> axes;
        RayBatch rays;
        for (size_t i = 0; i < count; ++i) {
            if (turns[i] == turn) {
                axes[rays.count] = axesAbout(vectorAt(surfaces.normal, i));
                owner[rays.count++] = i;
            }
        }
        for (int ray = 0; ray < contactRays && rays.count > 0; ++ray) {
            const Vec3f direction = contactDirection(ray, turn);
            for (size_t i = 0; i < rays.count; ++i)
                rays.set(i, pointAt(owner[i]), axes[i] * direction, 0, reach_);
            HitBatch hits;
            caster_.intersect(rays, hits);
            for (size_t i = 0; i < rays.count; ++i)
                light[owner[i]] -=
                    deepestContact / contactRays * std::max(0.0F, 1 - hits.distance[i] / reach_);
        }
    }
    averageNeighbours(count, near, turns, surfaces, reach_, light);
}

} // namespace rigsight
