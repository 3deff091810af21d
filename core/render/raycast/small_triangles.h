// Rasterises leaves that cover few rays, by testing each of those rays against all of a leaf's triangles.

// Highway includes this file again for each instruction set, so the include guard toggles.
#if defined(RIGSIGHT_SMALL_TRIANGLES) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGSIGHT_SMALL_TRIANGLES
#undef RIGSIGHT_SMALL_TRIANGLES
#else
#define RIGSIGHT_SMALL_TRIANGLES
#endif

#include "core/render/raycast/raster_view.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {

/// Each step turns one flat list into the next: packets under a leaf, rays under a leaf, and rays inside a
/// triangle. Short nested loops would mispredict their branches.
template <bool SharedOrigin>
class SmallTriangles {
public:
    static constexpr size_t mostLeaves = 8;

    explicit SmallTriangles(const RasterView<SharedOrigin>& view) : view_(view) {}

    /// `projected` must last until `draw`. `packets` has a bit for each packet of rays under `bounds`.
    HWY_INLINE void add(const ProjectedLeaf& projected, const Rectangle& bounds, unsigned packets) {
        Leaf& leaf = leaves_[leafCount_];
        leaf.projected = &projected;
        leaf.bounds = bounds;
        Range depth;
        for (size_t lane = 0; lane < packetSize; lane += lanes) {
            const auto& [a, b, c] = projected.corners;
            const Range own(load(a[2][lane]), load(b[2][lane]), load(c[2][lane]));
            depth.take(own.low, own.high, maskOf(projected.triangles >> lane));
        }
        const Rectangle span = around(depth, depth);
        const float slack =
            depthSlack * (std::max(span.right, -span.left) + (SharedOrigin ? 0 : view_.reach));
        leaf.front = span.left - slack;
        leaf.back = span.right + slack;
        packetCount_ = appendIndices(leafCount_++ * packetSize, packets, packets_, packetCount_);
    }

    /// Draws the leaves that were added, and forgets them. Returns how many rays it tested.
    HWY_INLINE size_t draw() {
        std::array<uint32_t, mostLeaves * batchSize + packetSize> rays; // each is leaf * batchSize + ray
        size_t count = 0;
        unsigned reached = 0; // a bit for each leaf with a ray under it; a distant one often has none
        for (size_t i = 0; i < packetCount_; ++i) {
            const unsigned under = raysUnder(packets_[i]);
            reached |= (under != 0 ? 1U : 0U) << packets_[i] / packetSize;
            count = appendIndices(packets_[i] * packetSize, under, rays, count);
        }
        for (; reached != 0; reached &= reached - 1)
            for (size_t lane = 0; lane < packetSize; lane += lanes)
                setUp(leaves_[std::countr_zero(reached)], lane);
        size_t inside = 0;
        for (size_t i = 0; i < count; ++i) {
            const uint32_t entry = rays[i];
            const unsigned triangles = trianglesAround(leaves_[entry / batchSize], entry % batchSize);
            rays[inside] = entry << packetSize | triangles;
            inside += triangles != 0 ? 1 : 0;
        }
        const auto forEachPair = [&](auto work) HWY_ATTR {
            for (size_t i = 0; i < inside; ++i) {
                const uint32_t entry = rays[i] >> packetSize;
                for (unsigned bits = static_cast<uint16_t>(rays[i]); bits != 0; bits &= bits - 1)
                    work(leaves_[entry / batchSize], std::countr_zero(bits), entry % batchSize);
            }
        };
        if (!SharedOrigin && view_.heading == lightHeading && !view_.shape.isHole)
            forEachPair([this](const auto&... pair) HWY_ATTR { stopIfMet(pair...); });
        else
            forEachPair([this](const auto&... pair) HWY_ATTR { keepIfNearer(pair...); });
        leafCount_ = packetCount_ = 0;
        return count;
    }

private:
    /// How far rounding can move a depth, as a fraction of the coordinates' size.
    static constexpr float depthSlack = 5e-5F;

    struct Leaf {
        /// The weights of the second and third corners, for each unit across and down from the first corner.
        alignas(64) Packet<float> uAcross, uDown, vAcross, vDown;
        /// A weight may be this far below 0. Large triangles round differently, and no ray may slip between.
        Packet<float> leastWeight;
        std::array<Packet<float>, 3> planeFactor;
        Packet<float> planeConstant;
        /// The depths between which a hit must lie. The plane of a triangle that is seen edge-on can be met
        /// far beyond it.
        Packet<float> nearest, farthest;
        const ProjectedLeaf* projected;
        Rectangle bounds;
        float front, back; ///< The depths between which the whole leaf lies.
    };

    HWY_INLINE void setUp(Leaf& leaf, size_t lane) const {
        const ProjectedLeaf& projected = *leaf.projected;
        constexpr float widestMargin = 0.02F; // for a triangle that is seen edge-on
        const Vectors a = load(projected.corners[0], lane);
        const Vectors b = load(projected.corners[1], lane);
        const Vectors c = load(projected.corners[2], lane);
        const Vectors ab = b - a;
        const Vectors ac = c - a;
        const Floats perArea = all(1) / cross(ab, ac).z;
        const Range x(a.x, b.x, c.x);
        const Range y(a.y, b.y, c.y);
        const Range z(a.z, b.z, c.z);
        const Floats spare =
            hn::MulAdd(z.high - z.low, all(0.25F),
                       (hn::Abs(a.z) + all(SharedOrigin ? 0 : view_.reach)) * all(depthSlack));
        store(z.low - spare, leaf.nearest[lane]);
        store(z.high + spare, leaf.farthest[lane]);
        const Floats margin =
            view_.roundingMarginOf(x, y, z) * ((x.high - x.low) + (y.high - y.low)) * hn::Abs(perArea);
        store(ac.y * perArea, leaf.uAcross[lane]);
        store(hn::Neg(ac.x) * perArea, leaf.uDown[lane]);
        store(hn::Neg(ab.y) * perArea, leaf.vAcross[lane]);
        store(ab.x * perArea, leaf.vDown[lane]);
        store(hn::Neg(hn::Min(margin + all(1e-6F), all(widestMargin))), leaf.leastWeight[lane]);
        view_.findPlanes(*projected.leaf, lane, leaf.planeFactor, leaf.planeConstant);
    }

    /// Returns the rays that reach a leaf's bounds and depths. `entry` is `leaf * packetSize + packet`.
    HWY_INLINE unsigned raysUnder(size_t entry) const {
        const Leaf& leaf = leaves_[entry / packetSize];
        const size_t packet = entry % packetSize;
        return view_.chosen.rays[packet] & bitsWhere([&](size_t lane) HWY_ATTR {
                   const auto [x, y, z] = load(view_.places(), packet * packetSize + lane);
                   const Floats far = load(view_.beam.far[packet * packetSize + lane]);
                   const Mask reaches =
                       SharedOrigin ? hn::Ge(far * z, all(leaf.front))
                                    : hn::And(hn::Ge(hn::MulAdd(far, all(speed_), z), all(leaf.front)),
                                              hn::Le(z, all(leaf.back)));
                   return hn::And(reaches, overlap({x, y, x, y}, all(leaf.bounds)));
               });
    }

    HWY_INLINE unsigned trianglesAround(const Leaf& leaf, size_t ray) const {
        const auto& first = leaf.projected->corners[0];
        return leaf.projected->triangles & bitsWhere([&](size_t lane) HWY_ATTR {
                   const Floats x = all(view_.places()[0][ray]) - load(first[0][lane]);
                   const Floats y = all(view_.places()[1][ray]) - load(first[1][lane]);
                   const Floats u = hn::MulAdd(load(leaf.uAcross[lane]), x, load(leaf.uDown[lane]) * y);
                   const Floats v = hn::MulAdd(load(leaf.vAcross[lane]), x, load(leaf.vDown[lane]) * y);
                   const Floats least = load(leaf.leastWeight[lane]);
                   return hn::And(hn::Ge(hn::Min(u, v), least), hn::Ge(all(1) - u - v, least));
               });
    }

    HWY_INLINE float distanceTo(const Leaf& leaf, size_t triangle, size_t ray) const {
        const auto product = [&](const Vec3f& vector) HWY_ATTR {
            const auto& [x, y, z] = leaf.planeFactor;
            return x[triangle] * vector.x() + (y[triangle] * vector.y() + z[triangle] * vector.z());
        };
        const float constant = leaf.planeConstant[triangle];
        return SharedOrigin ? constant / product(view_.rays.directionOf(ray))
                            : constant - product(view_.rays.originOf(ray) - view_.beam.region.origin);
    }

    HWY_INLINE bool isNearer(const Leaf& leaf, size_t triangle, size_t ray, float distance,
                             float precedence) const {
        const float ahead = view_.places()[2][ray];
        const float depth = SharedOrigin ? distance * ahead : ahead + distance * speed_;
        // The outcome is hard to predict, so all four tests are made.
        return (unsigned{distance >= view_.rays.near[ray]} &
                unsigned{distance * precedence < view_.beam.far[ray]} &
                unsigned{depth >= leaf.nearest[triangle]} & unsigned{depth <= leaf.farthest[triangle]}) != 0;
    }

    /// For a shadow ray, which needs only to know whether it is stopped, and not where.
    HWY_INLINE void stopIfMet(const Leaf& leaf, size_t triangle, size_t ray) const {
        const uint32_t met =
            -uint32_t{isNearer(leaf, triangle, ray, distanceTo(leaf, triangle, ray), view_.precedences[0])};
        view_.hits.instance[ray] ^= (view_.hits.instance[ray] ^ view_.shape.instance) & met;
    }

    HWY_INLINE void keepIfNearer(const Leaf& leaf, size_t triangle, size_t ray) const {
        const float distance = distanceTo(leaf, triangle, ray);
        const uint32_t part = view_.partOf(*leaf.projected->leaf, triangle);
        const float precedence = view_.precedences[part];
        if (!isNearer(leaf, triangle, ray, distance, precedence))
            return;
        const auto& [a, b, c] = leaf.projected->corners;
        const float x = view_.places()[0][ray] - a[0][triangle];
        const float y = view_.places()[1][ray] - a[1][triangle];
        // A ray in the margin is mirrored into the triangle.
        float u = std::abs(leaf.uAcross[triangle] * x + leaf.uDown[triangle] * y);
        float v = std::abs(leaf.vAcross[triangle] * x + leaf.vDown[triangle] * y);
        float w = std::abs(1 - u - v);
        if constexpr (SharedOrigin) { // perspective divides each weight by its corner's depth
            w *= b[2][triangle] * c[2][triangle];
            u *= a[2][triangle] * c[2][triangle];
            v *= a[2][triangle] * b[2][triangle];
        }
        const float perSum = 1 / (u + v + w);
        const BarycentricHit spot{leaf.projected->leaf->face[triangle], u * perSum, v * perSum};
        if (HWY_UNLIKELY(view_.shape.isHole) && view_.shape.isHole(spot, Vec3f::Zero()))
            return;
        view_.beam.far[ray] = distance * precedence;
        view_.hits.set(ray, distance, view_.shape.instanceOf(part), spot);
    }

    const RasterView<SharedOrigin>& view_;
    float speed_ = view_.beam.direction.norm();
    std::array<Leaf, mostLeaves> leaves_;
    /// Each is `leaf * packetSize + packet`. `appendIndices` writes whole vectors, so there is room to spare.
    std::array<uint32_t, (mostLeaves + 1) * packetSize> packets_;
    size_t leafCount_ = 0, packetCount_ = 0;
};

} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
