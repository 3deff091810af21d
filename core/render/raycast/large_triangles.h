// Rasterises a leaf that covers many rays, by testing each of its triangles against whole packets of rays.

// Highway includes this file again for each instruction set, so the include guard toggles.
#if defined(RIGSIGHT_LARGE_TRIANGLES) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGSIGHT_LARGE_TRIANGLES
#undef RIGSIGHT_LARGE_TRIANGLES
#else
#define RIGSIGHT_LARGE_TRIANGLES
#endif

#include "core/render/raycast/raster_view.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {

template <bool SharedOrigin>
class LargeTriangles {
public:
    HWY_INLINE LargeTriangles(const RasterView<SharedOrigin>& view, const ProjectedLeaf& projected)
        : view_(view), projected_(projected) {
        triangles_ = projected.triangles & bitsWhere([&](size_t lane) HWY_ATTR { return setUpEdges(lane); });
    }

    /// False if each triangle has all the rays outside one of its edges. A large triangle's rectangle holds
    /// far more than the triangle does.
    bool reachesRays() const { return triangles_ != 0; }

    /// `packets` outlines each packet of rays. Returns how many packets it tested.
    HWY_INLINE size_t draw(const PacketOfRectangles& packets) {
        for (size_t lane = 0; lane < packetSize; lane += lanes)
            view_.findPlanes(*projected_.leaf, lane, plane_.factor, plane_.constant);
        // The pairs of triangle and packet are listed first: one long loop mispredicts less than many.
        std::array<uint32_t, (packetSize + 1) * packetSize> pairs;
        size_t count = 0;
        for (unsigned bits = triangles_; bits != 0; bits &= bits - 1)
            count = appendIndices(std::countr_zero(bits) * packetSize,
                                  packetsUnder(std::countr_zero(bits), packets), pairs, count);
        for (size_t i = 0; i < count; ++i)
            for (size_t lane = 0; lane < packetSize; lane += lanes)
                test(pairs[i] / packetSize, pairs[i] % packetSize * packetSize + lane);
        return count;
    }

private:
    /// For each triangle, `factor.dot(vector) + constant`. The vector is a fan's direction, or else an origin
    /// relative to the reference ray's.
    struct Linear {
        alignas(64) std::array<Packet<float>, 3> factor;
        Packet<float> constant;
    };

    static HWY_INLINE Vectors of(const std::array<Packet<float>, 3>& byAxis, size_t triangle) {
        return {all(byAxis[0][triangle]), all(byAxis[1][triangle]), all(byAxis[2][triangle])};
    }

    /// `line` is an edge function in the plane across the rays: `x * across + y * down + z`.
    static HWY_INLINE Mask liesOutside(const Vectors& line, const Rectangles& area) {
        return hn::Lt(hn::Max(line.x * area.left, line.x * area.right) +
                          hn::Max(line.y * area.top, line.y * area.bottom),
                      hn::Neg(line.z));
    }

    /// Sets up Plücker edge tests. The two triangles at an edge get exactly opposite values, so the mesh is
    /// watertight. Returns which triangles may reach the rays.
    HWY_INLINE Mask setUpEdges(size_t lane) {
        const TriangleTree::Leaf& leaf = *projected_.leaf;
        const Floats side = hn::CopySign(all(1), view_.frontness(leaf, lane));
        Mask outside = hn::FirstN(Tag(), 0);
#pragma GCC unroll 3
        for (size_t across = 0; across < 3; ++across) {
            const size_t from = (across + 1) % 3;
            const size_t to = (across + 2) % 3;
            const Vectors ends = view_.cornerOf(leaf, from, lane) + view_.cornerOf(leaf, to, lane);
            const Vectors edge = (load(leaf.corners[to], lane) - load(leaf.corners[from], lane)) * side;
            const Vectors inward = cross(edge, SharedOrigin ? ends : all(view_.direction));
            const Vectors factor = view_.sceneFromNormal * inward;
            Vectors line = view_.beam.axes * factor;
            if constexpr (!SharedOrigin) {
                line.z = dot(inward, ends) * all(-0.5F);
                store(line.z, edges_[across].constant[lane]);
            }
            store(factor, edges_[across].factor, lane);
            store(line, lines_[across], lane);
            outside = hn::Or(outside, liesOutside(line, all(view_.bounds)));
        }
        return hn::Not(outside);
    }

    HWY_INLINE unsigned packetsUnder(size_t triangle, const PacketOfRectangles& packets) const {
        return view_.chosen.packets & bitsWhere([&](size_t lane) HWY_ATTR {
                   const Rectangles areas = packets.from(lane);
                   Mask under = overlap(areas, all(projected_.outlines.at(triangle)));
                   for (const auto& line : lines_)
                       under = hn::AndNot(liesOutside(of(line, triangle), areas), under);
                   return under;
               });
    }

    HWY_INLINE void test(size_t triangle, size_t i) const {
        const RayBatch& rays = view_.rays;
        const Vectors vector =
            SharedOrigin ? load(rays.direction, i) : load(rays.origin, i) - all(view_.beam.region.origin);
        const auto weight = [&](const Linear& edge) HWY_ATTR {
            const Floats product = dot(of(edge.factor, triangle), vector);
            return SharedOrigin ? product : product + all(edge.constant[triangle]);
        };
        const Floats a = weight(edges_[0]);
        const Floats b = weight(edges_[1]);
        const Floats c = weight(edges_[2]);
        const Floats sum = a + b + c;
        const Floats height = all(plane_.constant[triangle]);
        const Floats slope = dot(of(plane_.factor, triangle), vector);
        const Floats distance = SharedOrigin ? height / slope : height - slope;
        const uint32_t part = view_.partOf(*projected_.leaf, triangle);
        const Floats ranked = distance * all(view_.precedences[part]);
        Mask hit =
            hn::And(hn::And(hn::Ge(hn::Min(a, hn::Min(b, c)), all(0)), hn::Gt(sum, all(0))),
                    hn::And(hn::Ge(distance, load(rays.near[i])), hn::Lt(ranked, load(view_.beam.far[i]))));
        HitBatch& hits = view_.hits;
        const Ints instance = allInts(static_cast<int32_t>(view_.shape.instanceOf(part)));
        if (view_.heading == lightHeading && !view_.shape.isHole) // a shadow ray need not know where it stops
            return storeWhere(hit, instance, hits.instance[i]);
        if (hn::AllFalse(Tag(), hit))
            return;
        const Floats perSum = all(1) / sum;
        const uint32_t face = projected_.leaf->face[triangle];
        if (HWY_UNLIKELY(view_.shape.isHole))
            hit = withoutHoles(hit, face, b * perSum, c * perSum);
        storeWhere(hit, ranked, view_.beam.far[i]);
        storeWhere(hit, distance, hits.distance[i]);
        storeWhere(hit, instance, hits.instance[i]);
        storeWhere(hit, allInts(static_cast<int32_t>(face)), hits.face[i]);
        storeWhere(hit, b * perSum, hits.u[i]);
        storeWhere(hit, c * perSum, hits.v[i]);
    }

    HWY_NOINLINE Mask withoutHoles(Mask hit, uint32_t face, Floats allU, Floats allV) const {
        Packet<float> u;
        Packet<float> v;
        store(allU, u[0]);
        store(allV, v[0]);
        return without(hit, [&](size_t i) { return view_.shape.isHole({face, u[i], v[i]}, Vec3f::Zero()); });
    }

    const RasterView<SharedOrigin>& view_;
    const ProjectedLeaf& projected_;
    unsigned triangles_;
    /// Each edge function gives the weight of the opposite corner. All three are positive inside the
    /// triangle.
    std::array<Linear, 3> edges_;
    /// The same functions in the plane across the rays.
    std::array<std::array<Packet<float>, 3>, 3> lines_;
    Linear plane_;
};

} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
