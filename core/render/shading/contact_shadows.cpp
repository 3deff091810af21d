#include "core/render/shading/contact_shadows.h"

#include "core/base/threads/parallel.h"
#include "core/base/units.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/shading/lighting.h"

namespace rigsight {
namespace {

// Each traced point uses one of a few rotations of a spiral of rays, and neighbours are averaged. Points
// with the same rotation are traced together, because parallel rays are several times as fast.
constexpr int contactRays = 5;
constexpr size_t contactTurns = 4;
constexpr float deepestContact = 0.9F;

/// Returns a direction in the hemisphere about +Z. Directions favour the horizon, where objects on the same
/// floor are.
const Vec3f& contactDirection(int ray, size_t turn) {
    static const auto all = [] {
        std::array<Vec3f, contactRays * contactTurns> directions;
        for (size_t i = 0; i < directions.size(); ++i) {
            const auto [whole, part] = std::div(static_cast<int>(i), contactTurns);
            const double step = static_cast<double>(part) / contactTurns;
            const double rise = 0.1 + 0.85 * (whole + step) / contactRays;
            const double angle = whole * pi * (3 - std::sqrt(5.0)) + 2 * pi * step / contactRays;
            const double radius = std::sqrt(1 - rise * rise);
            directions[i] = Vec3(std::cos(angle) * radius, std::sin(angle) * radius, rise).cast<float>();
        }
        return directions;
    }();
    return all[ray * contactTurns + turn];
}

float shadeOfHit(float distance, float reach) {
    return deepestContact / contactRays * std::max(0.0F, 1 - distance / reach);
}

/// The cells that are traced together: a square of 8×8 for each rotation.
constexpr int cellsInBatch = 16;
constexpr int leastCellsInReach = 4;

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
bool areNeighbours(const SurfaceBatch& surfaces, size_t one, size_t other, float reach) {
    return (vectorAt(surfaces.position, one) - vectorAt(surfaces.position, other)).squaredNorm() <
               reach * reach / 50 &&
           vectorAt(surfaces.normal, one).dot(vectorAt(surfaces.normal, other)) > 0.85F;
}

Eigen::Matrix3f axesAbout(const Vec3f& normal) {
    const Vec3f first = normal.unitOrthogonal();
    return (Eigen::Matrix3f() << first, normal.cross(first), normal).finished();
}

} // namespace

ContactShadows::ContactShadows(const Scene& scene, const View& view)
    : caster_(scene.shadowCaster()), reach_(scene.world().environment.contactShadowRange) {
    const Instance* last = nullptr;
    for (const Instance& instance : scene.instances()) {
        const Bounds bounds =
            transformed(instance.worldFromShape, instance.bounds()).translated(-scene.origin());
        // Floors and buildings are left out, or every pixel would need these rays.
        if (!instance.castsShadows || !(bounds.sizes().maxCoeff() < 16 * reach_))
            continue;
        // The parts of one mesh share a box.
        if (!last || !instance.part || !last->part ||
            last->worldFromShape.matrix() != instance.worldFromShape.matrix())
            neighbourhoods_.emplace_back();
        neighbourhoods_.back().extend(bounds.cast<float>());
        last = &instance;
    }
    if (neighbourhoods_.empty())
        return;
    const auto partsIn = [](int length, int side) { return (length + side - 1) / side; };
    const int columns = partsIn(view.lens->width(), ContactGrid::cellSide);
    const int rows = partsIn(view.lens->height(), ContactGrid::cellSide);
    grid_ = {{columns + 2, rows + 2}, reach_};
    const int across = partsIn(columns, cellsInBatch);
    parallelFor(static_cast<size_t>(across) * partsIn(rows, cellsInBatch), [&](size_t batch) {
        traceCells(scene, view, static_cast<int>(batch) % across * cellsInBatch,
                   static_cast<int>(batch) / across * cellsInBatch);
    });
}

void ContactShadows::traceCells(const Scene& scene, const View& view, int left, int top) {
    PixelBatch pixels;
    PerRay<size_t> turnOf;
    const auto centreOf = [](int cell, int pixelCount) {
        return std::min((static_cast<float>(cell) + 0.5F) * ContactGrid::cellSide - 0.5F,
                        static_cast<float>(pixelCount - 1));
    };
    for (int y = top; y < std::min(top + cellsInBatch, grid_.cells.height() - 2); ++y)
        for (int x = left; x < std::min(left + cellsInBatch, grid_.cells.width() - 2); ++x) {
            turnOf[pixels.count] = x % 2 + y % 2 * 2;
            pixels.add(centreOf(x, view.lens->width()), centreOf(y, view.lens->height()),
                       grid_.cells.indexOf(x + 1, y + 1));
        }
    RayBatch sight;
    HitBatch seen;
    SurfaceBatch surfaces{};
    generateCameraRays(view, scene.origin(), pixels, sight);
    scene.caster(view.visibilityMask).intersect(sight, seen);
    findSurfaces(scene, sight, seen, surfaces);
    // Farther away, the grid is too coarse for the shadows.
    const float farthest = reach_ * static_cast<float>(view.lens->calibration().fx) /
                           (leastCellsInReach * ContactGrid::cellSide);
    PerRay<bool> wanted;
    for (size_t i = 0; i < pixels.count; ++i) {
        wanted[i] = seen.distance[i] < farthest;
        if (!wanted[i])
            continue;
        const Vec3f position = vectorAt(surfaces.position, i);
        const Vec3f normal = vectorAt(surfaces.normal, i);
        const float clearance = (seen.distance[i] + 1) * clearancePerDistance +
                                position.cwiseAbs().maxCoeff() * clearancePerCoordinate;
        setVector(surfaces.shadowStart, i, vectorAt(surfaces.shadowStart, i) + normal * clearance);
        grid_.cells[pixels.index[i]] = {position, normal};
    }
    keepNear(pixels.count, surfaces, wanted);

    for (size_t turn = 0; turn < contactTurns; ++turn) {
        PerRay<size_t> owner;
        PerRay<Eigen::Matrix3f> axes;
        RayBatch rays;
        for (size_t i = 0; i < pixels.count; ++i) {
            if (wanted[i] && turnOf[i] == turn) {
                axes[rays.count] = axesAbout(vectorAt(surfaces.normal, i));
                owner[rays.count++] = i;
            }
        }
        for (int ray = 0; ray < contactRays && rays.count > 0; ++ray) {
            const Vec3f direction = contactDirection(ray, turn);
            for (size_t i = 0; i < rays.count; ++i)
                rays.set(i, vectorAt(surfaces.shadowStart, owner[i]), axes[i] * direction, 0, reach_);
            HitBatch hits;
            caster_.intersect(rays, hits);
            for (size_t i = 0; i < rays.count; ++i)
                grid_.cells[pixels.index[owner[i]]].light -= shadeOfHit(hits.distance[i], reach_);
        }
    }
}

void ContactShadows::keepNear(size_t count, const SurfaceBatch& surfaces, PerRay<bool>& wanted) const {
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
    for (size_t i = 0; i < count; ++i)
        wanted[i] = wanted[i] && squaredGaps[i] < squaredReach;
}

void ContactShadows::traceMissedPoints(size_t count, PerRay<bool> wanted, const SurfaceBatch& surfaces,
                                       PerRay<float>& light) const {
    keepNear(count, surfaces, wanted);
    PerRay<size_t> traced;
    size_t tracedCount = 0;
    for (size_t i = 0; i < count; ++i) {
        // Pixels usually come in blocks of 4×4, and a point leaves the tracing to a neighbour to its left or
        // above.
        bool isServed = !wanted[i];
        for (size_t point = tracedCount; !isServed && point > 0 && i - traced[point - 1] <= 5; --point)
            isServed = areNeighbours(surfaces, i, traced[point - 1], reach_);
        if (!isServed)
            traced[tracedCount++] = i;
    }
    PerRay<float> shade{};
    constexpr size_t pointsInBatch = batchSize / contactRays;
    for (size_t first = 0; first < tracedCount; first += pointsInBatch) {
        RayBatch rays;
        for (size_t point = first; point < std::min(tracedCount, first + pointsInBatch); ++point) {
            const Eigen::Matrix3f axes = axesAbout(vectorAt(surfaces.normal, traced[point]));
            for (int ray = 0; ray < contactRays; ++ray)
                rays.set(rays.count++, vectorAt(surfaces.shadowStart, traced[point]),
                         axes * contactDirection(ray, point % contactTurns), 0, reach_);
        }
        HitBatch hits;
        caster_.embree().intersect(rays, hits);
        for (size_t i = 0; i < rays.count; ++i)
            shade[first + i / contactRays] += shadeOfHit(hits.distance[i], reach_);
    }
    for (size_t i = 0, first = 0; i < count; ++i) {
        if (!wanted[i])
            continue;
        while (traced[first] + 8 < i)
            ++first;
        float sum = 0;
        float neighbours = 0;
        for (size_t point = first; point < tracedCount && traced[point] <= i + 8; ++point)
            if (traced[point] == i || areNeighbours(surfaces, i, traced[point], reach_)) {
                sum += shade[point];
                ++neighbours;
            }
        light[i] = 1 - sum / neighbours;
    }
}

void ContactShadows::find(const PixelBatch& pixels, size_t count, const PerRay<bool>& wanted,
                          const SurfaceBatch& surfaces, PerRay<float>& light) const {
    if (neighbourhoods_.empty())
        return light.fill(1);
    grid_.interpolate(pixels, count, surfaces, light);
    PerRay<bool> missed;
    bool anyMissed = false;
    for (size_t i = 0; i < count; ++i) {
        const bool isKnown = !std::isnan(light[i]);
        missed[i] = wanted[i] && !isKnown;
        anyMissed = anyMissed || missed[i];
        light[i] = wanted[i] && isKnown ? light[i] : 1;
    }
    if (anyMissed)
        traceMissedPoints(count, missed, surfaces, light);
}

} // namespace rigsight
