#include "core/render/raycast/rasteriser.h"

#include "core/render/raycast/mesh_trees.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/raycast/rasteriser.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/large_triangles.h"
#include "core/render/raycast/small_triangles.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

/// Embree is faster once there are more leaves than this for each ray.
constexpr size_t leavesPerRay = 4;
constexpr size_t spareLeaves = 160;
/// Embree is also faster beyond this many triangle-against-packet tests for each ray. Long slanting triangles
/// and many layers cause that.
constexpr size_t testsPerRay = 16;
constexpr size_t spareTests = 1024;
/// A leaf's triangles count as small if about this many rays or fewer lie in the rectangle around them.
constexpr float raysUnderSmallLeaf = 48;

template <bool SharedOrigin>
class Raster {
public:
    explicit Raster(const RasterView<SharedOrigin>& view) : view_(view) {
        for (const uint64_t word : std::bit_cast<std::array<uint64_t, batchSize / 64>>(view.chosen.rays))
            rayCount_ += std::popcount(word);
    }

    HWY_NOINLINE bool run() {
        const TriangleTree& tree = view_.shape.trees->forBeams();
        std::array<uint32_t, batchSize * leavesPerRay + spareLeaves> found;
        const auto count = tree.boxes.find(view_.findRegion(),
                                           std::span(found).first(rayCount_ * leavesPerRay + spareLeaves));
        if (!count)
            return false;
        const size_t budget = rayCount_ * testsPerRay + spareTests;
        std::array<ProjectedLeaf, SmallTriangles<SharedOrigin>::mostLeaves> projected;
        for (size_t next = 0; next < *count;) {
            size_t kept = 0;
            while (next < *count && kept < projected.size()) {
                view_.project(tree.leaves[found[next++]], projected[kept]);
                kept += projected[kept].triangles != 0 ? 1 : 0;
            }
            for (size_t i = 0; i < kept; ++i)
                draw(projected[i]);
            tests_ += small_.draw() / 4;
            // Extrapolate from the tests so far, to give up early if the budget will be exceeded.
            if (next < *count && tests_ * *count > budget * std::min(*count, 2 * next + *count / 8))
                return false;
        }
        return true;
    }

private:
    HWY_INLINE void draw(const ProjectedLeaf& projected) {
        Range x;
        Range y;
        for (size_t lane = 0; lane < packetSize; lane += lanes) {
            const Rectangles own = projected.outlines.from(lane);
            x.take(own.left, own.right, maskOf(projected.triangles >> lane));
            y.take(own.top, own.bottom, maskOf(projected.triangles >> lane));
        }
        const Rectangle bounds = around(x, y);
        // A leaf that reaches behind the origin has an infinite area.
        if (bounds.area() * static_cast<float>(rayCount_) < raysUnderSmallLeaf * view_.bounds.area()) {
            const PacketOfRectangles& packets = packetOutlines();
            small_.add(projected, bounds, view_.chosen.packets & bitsWhere([&](size_t lane) HWY_ATTR {
                                              return overlap(packets.from(lane), all(bounds));
                                          }));
        } else if (LargeTriangles<SharedOrigin> large(view_, projected); large.reachesRays()) {
            tests_ += large.draw(packetOutlines());
        }
    }

    HWY_INLINE const PacketOfRectangles& packetOutlines() {
        if (!std::exchange(hasOutlines_, true))
            outlinePackets();
        return packets_;
    }
    HWY_NOINLINE void outlinePackets() { view_.outlinePackets(packets_); }

    RasterView<SharedOrigin> view_;
    size_t rayCount_ = 0, tests_ = 0;
    bool hasOutlines_ = false;
    PacketOfRectangles packets_;
    SmallTriangles<SharedOrigin> small_{view_};
};

bool rasteriseLanes(const CastShape& shape, const Affine& shapeFromWorld, const float* precedences,
                    const RayBatch& rays, const RaySet& chosen, float heading, Beam& beam, HitBatch& hits) {
    const Eigen::Matrix3f linear = shapeFromWorld.linear().cast<float>();
    const auto run = [&]<bool SharedOrigin>() HWY_ATTR {
        return Raster<SharedOrigin>(
                   {shape, rays, chosen, beam, hits, heading, precedences, linear.transpose(),
                    (shapeFromWorld * Vec3(beam.region.origin.cast<double>())).cast<float>(),
                    linear * beam.direction, beam.axes * shape.worldFromShape.linear().cast<float>()})
            .run();
    };
    return beam.shared == Beam::Shared::Origin ? run.operator()<true>() : run.operator()<false>();
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(rasteriseLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

bool rasterise(const CastShape& shape, const Affine& shapeFromWorld, const float* precedences,
               const RayBatch& rays, const RaySet& chosen, float heading, Beam& beam, HitBatch& hits) {
    return beam.shared != Beam::Shared::Nothing &&
           HWY_DYNAMIC_DISPATCH(rasteriseLanes)(shape, shapeFromWorld, precedences, rays, chosen, heading,
                                                beam, hits);
}

} // namespace rigsight
#endif
