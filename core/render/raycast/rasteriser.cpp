#include "core/render/raycast/rasteriser.h"

#include "core/render/raycast/mesh_trees.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/raycast/rasteriser.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

/// Embree is faster once there are more octets of triangles than this for each ray.
constexpr size_t leavesPerRay = 3;
constexpr size_t spareLeaves = 16;
/// Embree is also faster beyond this many triangle-against-octet tests for each ray. Long slanting triangles
/// and many layers cause that.
constexpr size_t testsPerRay = 12;
constexpr size_t spareTests = 256;

constexpr size_t octetCount = RaySet::octetCount;

/// Returns a bit for each of the eight rectangles from `first` that overlaps the given one.
template <size_t count>
HWY_INLINE unsigned overlapping(const Rectangles<count>& own, size_t first, float left, float right,
                                float top, float bottom) {
    unsigned bits = 0;
    for (size_t lane = 0, i = first; lane < octetSize; lane += lanes, i += lanes)
        bits |= bitsOf(hn::And(
                    hn::And(hn::Le(load(own.left[i]), all(right)), hn::Ge(load(own.right[i]), all(left))),
                    hn::And(hn::Le(load(own.top[i]), all(bottom)), hn::Ge(load(own.bottom[i]), all(top)))))
                << lane;
    return bits;
}

/// Calls `work(i)` with the first ray of each SIMD vector in those octets.
template <typename Work>
HWY_INLINE void forOctets(uint32_t octets, Work work) {
    for (; octets != 0; octets &= octets - 1)
        for (size_t i = std::countr_zero(octets) * octetSize, end = i + octetSize; i < end; i += lanes)
            work(i);
}

/// Returns a mask of the lanes whose bits are set, with the first lane in the lowest bit.
HWY_INLINE Mask maskOf(uint32_t bits) {
    return hn::RebindMask(
        Tag(), hn::TestBit(allInts(static_cast<int32_t>(bits)), allInts(1) << hn::Iota(IntTag(), 0)));
}

/// Eight triangles as functions of a ray's own vector: `factor.dot(vector) + constant`.
struct Equations {
    struct Linear {
        alignas(32) std::array<Octet<float>, 3> factor;
        Octet<float> constant;
    };
    /// Each edge function gives the weight of the opposite corner. All three are positive inside the
    /// triangle.
    std::array<Linear, 3> edges;
    Linear plane;
};

/// Rasterises one mesh against one beam. With `fan` the rays share their origin, and otherwise their
/// direction. It works in the mesh's frame, so a mirroring scale does not swap front and back faces.
template <bool fan>
class Raster {
public:
    Raster(const CastShape& shape, const Affine& shapeFromWorld, float precedence, const Beam& beam,
           float heading)
        : shape_(shape),
          linear_(shapeFromWorld.linear().cast<float>()),
          origin_((shapeFromWorld * Vec3(beam.region.origin.cast<double>())).cast<float>()),
          direction_(linear_ * beam.direction),
          axes_(beam.axes * shape.worldFromShape.linear().cast<float>()),
          heading_(heading),
          precedence_(precedence),
          beam_(beam) {}

    HWY_NOINLINE bool run(const RayBatch& rays, const RaySet& chosen, Beam& beam, HitBatch& hits) {
        layOut(rays, chosen, beam);
        octets_ = chosen.octets;
        size_t rayCount = 0;
        for (const uint64_t word : std::bit_cast<std::array<uint64_t, octetCount / 8>>(chosen.rays))
            rayCount += std::popcount(word);
        const TriangleTree& tree = shape_.trees->forBeams();
        std::array<uint32_t, batchSize * leavesPerRay + spareLeaves> found;
        const auto count = tree.boxes.find(regionOf(rays, chosen),
                                           std::span(found).first(rayCount * leavesPerRay + spareLeaves));
        if (!count)
            return false;
        // Extrapolate from the tests so far, to give up early if the budget will be exceeded.
        const size_t budget = rayCount * testsPerRay + spareTests;
        for (size_t i = 0; i < *count; ++i) {
            draw(tree.leaves[found[i]], rays);
            if (tests_ * *count > budget * std::min(*count, 2 * i + 2 + *count / 8))
                return false;
        }
        forOctets(loaded_, [&](size_t i) HWY_ATTR {
            const Mask hit = hn::RebindMask(Tag(), hn::Gt(loadInts(face_[i]), allInts(-1)));
            storeWhere(hit, load(far_[i]) * all(precedence_), beam.far[i]);
            storeWhere(hit, load(far_[i]), hits.distance[i]);
            storeWhere(hit, allInts(static_cast<int32_t>(shape_.instance)), hits.instance[i]);
            storeWhere(hit, loadInts(face_[i]), hits.face[i]);
            storeWhere(hit, load(u_[i]), hits.u[i]);
            storeWhere(hit, load(v_[i]), hits.v[i]);
        });
        return true;
    }

private:
    /// Computes the bounding rectangle of each octet's chosen rays.
    HWY_INLINE void layOut(const RayBatch& rays, const RaySet& chosen, Beam& beam) {
        rays_ = beam.outlines;
        for (uint32_t bits = chosen.octets; bits != 0; bits &= bits - 1) {
            const size_t octet = std::countr_zero(bits);
            const bool isWhole = chosen.rays[octet] == beam.live.rays[octet];
            if (isWhole && (beam.laidOut >> octet & 1U) != 0)
                continue;
            Range x;
            Range y;
            for (size_t lane = 0, i = octet * octetSize; lane < octetSize; lane += lanes, i += lanes) {
                const Vectors seen = beam.axes * (fan ? load(rays.direction, i)
                                                      : load(rays.origin, i) - all(beam.region.origin));
                store(seen.z, beam.ahead[i]);
                const Floats scale = fan ? all(1) / seen.z : all(1);
                const Floats slack =
                    fan ? all(1e-5F) : (hn::Abs(seen.x) + hn::Abs(seen.y) + hn::Abs(seen.z)) * all(1e-5F);
                x.widen(seen.x * scale, slack, maskOf(chosen.rays[octet] >> lane));
                y.widen(seen.y * scale, slack, maskOf(chosen.rays[octet] >> lane));
            }
            const auto keepIn = [octet, left = leastOf(x.low), right = mostOf(x.high), top = leastOf(y.low),
                                 bottom = mostOf(y.high)](Rectangles<octetCount>& all) {
                all.left[octet] = left;
                all.right[octet] = right;
                all.top[octet] = top;
                all.bottom[octet] = bottom;
            };
            keepIn(rays_);
            if (isWhole)
                keepIn(beam.outlines);
            beam.laidOut |= static_cast<uint32_t>(isWhole) << octet;
        }
    }

    /// Takes the rays of these octets into the mesh's frame, unless they are there already.
    HWY_INLINE void loadRays(uint32_t octets, const RayBatch& rays) {
        forOctets(octets & ~loaded_, [&](size_t i) HWY_ATTR {
            store(linear_ * (fan ? load(rays.direction, i) : load(rays.origin, i) - all(beam_.region.origin)),
                  vector_, i);
            store(load(rays.near[i]), near_[i]);
            store(load(beam_.far[i]) * all(1 / precedence_), far_[i]);
            store(allInts(-1), face_[i]);
        });
        loaded_ |= octets;
    }

    /// Sets the bounds of the chosen octets, and returns the region that contains their rays.
    HWY_INLINE ConvexRegion regionOf(const RayBatch& rays, const RaySet& chosen) {
        Range x;
        Range y;
        for (size_t i = 0; i < octetCount; i += lanes) {
            x.take(load(rays_.left[i]), load(rays_.right[i]), maskOf(octets_ >> i));
            y.take(load(rays_.top[i]), load(rays_.bottom[i]), maskOf(octets_ >> i));
        }
        low_ = {leastOf(x.low), leastOf(y.low)};
        high_ = {mostOf(x.high), mostOf(y.high)};
        Range depth;
        const Floats speed = all(beam_.direction.norm());
        forOctets(octets_, [&](size_t i) HWY_ATTR {
            const auto depthAt = [&](Floats limit) HWY_ATTR {
                return fan ? limit * load(beam_.ahead[i]) : hn::MulAdd(limit, speed, load(beam_.ahead[i]));
            };
            const Floats far = load(beam_.far[i]);
            depth.take(depthAt(load(rays.near[i])), depthAt(far * all(1 + 2 * widestPrecedence)),
                       maskOf(chosen.rays[i / octetSize] >> i % octetSize));
        });
        ConvexRegion region{.origin = origin_};
        for (int axis = 0; axis < 2; ++axis) {
            region.sides[2 * axis] = {axes_.row(axis) - (fan ? low_[axis] : 0) * axes_.row(2),
                                      fan ? 0 : low_[axis]};
            region.sides[2 * axis + 1] = {(fan ? high_[axis] : 0) * axes_.row(2) - axes_.row(axis),
                                          fan ? 0 : -high_[axis]};
        }
        region.sides[4] = {axes_.row(2), leastOf(depth.low)};
        region.sides[5] = {-axes_.row(2), -mostOf(depth.high)};
        return region;
    }

    /// Returns a bit for each triangle unless one of its edges has all the rays outside it. A large
    /// triangle's own rectangle holds far more than the triangle does.
    HWY_INLINE unsigned reachingRays(const Equations& equations) const {
        const Eigen::Matrix3f beamFromFactor = beam_.axes * linear_.transpose();
        unsigned bits = 0;
        for (size_t lane = 0; lane < octetSize; lane += lanes) {
            Mask outside = hn::FirstN(Tag(), 0);
            for (const Equations::Linear& edge : equations.edges) {
                const Vectors factor = beamFromFactor * load(edge.factor, lane);
                const Floats most = hn::Max(factor.x * all(low_.x()), factor.x * all(high_.x())) +
                                    hn::Max(factor.y * all(low_.y()), factor.y * all(high_.y())) +
                                    (fan ? factor.z : load(edge.constant[lane]));
                outside = hn::Or(outside, hn::Lt(most, all(0)));
            }
            bits |= bitsOf(hn::Not(outside)) << lane;
        }
        return bits;
    }

    HWY_INLINE Vectors cornerOf(const TriangleTree::Leaf& leaf, size_t corner, size_t lane) const {
        return load(leaf.corners[corner], lane) - all(origin_);
    }

    static HWY_INLINE Vectors normalOf(const TriangleTree::Leaf& leaf, size_t lane) {
        const Vectors a = load(leaf.corners[0], lane);
        return cross(load(leaf.corners[1], lane) - a, load(leaf.corners[2], lane) - a);
    }

    /// Returns a value that is positive where the rays hit a triangle's front face.
    HWY_INLINE Floats frontness(const TriangleTree::Leaf& leaf, size_t lane) const {
        return hn::Neg(dot(normalOf(leaf, lane), fan ? cornerOf(leaf, 0, lane) : all(direction_)));
    }

    /// Bounds the triangles that can stop a ray, and empties the rectangles of the others.
    HWY_INLINE void outline(const TriangleTree::Leaf& leaf, size_t lane, Mask facing,
                            Rectangles<octetSize>& outlines) const {
        Range x;
        Range y;
        Range z;
        for (size_t corner = 0; corner < 3; ++corner) {
            const Vectors seen = axes_ * cornerOf(leaf, corner, lane);
            const Floats scale = fan ? all(1) / seen.z : all(1);
            x.take(seen.x * scale);
            y.take(seen.y * scale);
            z.take(seen.z);
        }
        // A triangle that reaches behind a fan's origin has an unbounded projection.
        const Mask endless = fan ? hn::Le(z.low, all(0)) : hn::FirstN(Tag(), 0);
        const Floats slack =
            fan ? hn::IfThenElse(endless, all(infinity), all(0))
                : (hn::Max(z.high, hn::Neg(z.low)) + x.high - x.low + y.high - y.low) * all(1e-6F);
        const auto edge = [&](Floats bound, float sign) HWY_ATTR {
            return hn::IfThenElse(facing, hn::MulAdd(slack, all(sign), hn::IfThenZeroElse(endless, bound)),
                                  all(-sign * infinity));
        };
        store(edge(x.low, -1), outlines.left[lane]);
        store(edge(x.high, 1), outlines.right[lane]);
        store(edge(y.low, -1), outlines.top[lane]);
        store(edge(y.high, 1), outlines.bottom[lane]);
    }

    /// Sets up Plücker edge tests. The two triangles at an edge get exactly opposite values, so the mesh is
    /// watertight.
    HWY_INLINE void setUp(const TriangleTree::Leaf& leaf, size_t lane, Equations& equations) const {
        const Floats side = hn::CopySign(all(1), frontness(leaf, lane));
        for (size_t across = 0; across < 3; ++across) {
            const Vectors from = cornerOf(leaf, (across + 1) % 3, lane);
            const Vectors to = cornerOf(leaf, (across + 2) % 3, lane);
            const Vectors edge =
                (load(leaf.corners[(across + 2) % 3], lane) - load(leaf.corners[(across + 1) % 3], lane)) *
                side;
            Equations::Linear& equation = equations.edges[across];
            if constexpr (fan) {
                store(cross(edge, from + to), equation.factor, lane);
            } else {
                const Vectors outward = cross(edge, all(direction_));
                store(outward, equation.factor, lane);
                store(dot(outward, from + to) * all(-0.5F), equation.constant[lane]);
            }
        }
        const Vectors normal = normalOf(leaf, lane);
        const Floats scale = fan ? all(1) : all(1) / dot(normal, all(direction_));
        store(normal * scale, equations.plane.factor, lane);
        store(dot(normal, cornerOf(leaf, 0, lane)) * scale, equations.plane.constant[lane]);
    }

    HWY_INLINE void test(const Equations& equations, size_t triangle, uint32_t face, size_t i) {
        const Vectors vector = load(vector_, i);
        const auto product = [&](const Equations::Linear& equation) HWY_ATTR {
            return dot({all(equation.factor[0][triangle]), all(equation.factor[1][triangle]),
                        all(equation.factor[2][triangle])},
                       vector);
        };
        const auto weight = [&](const Equations::Linear& edge) HWY_ATTR {
            return fan ? product(edge) : product(edge) + all(edge.constant[triangle]);
        };
        const Floats a = weight(equations.edges[0]);
        const Floats b = weight(equations.edges[1]);
        const Floats c = weight(equations.edges[2]);
        const Floats sum = a + b + c;
        const Floats reach = all(equations.plane.constant[triangle]);
        const Floats distance = fan ? reach / product(equations.plane) : reach - product(equations.plane);
        Mask hit = hn::And(hn::And(hn::Ge(hn::Min(a, hn::Min(b, c)), all(0)), hn::Gt(sum, all(0))),
                           hn::And(hn::Ge(distance, load(near_[i])), hn::Lt(distance, load(far_[i]))));
        const Floats perSum = all(1) / sum;
        if (HWY_UNLIKELY(shape_.isHole))
            hit = withoutHoles(hit, face, b * perSum, c * perSum);
        storeWhere(hit, distance, far_[i]);
        storeWhere(hit, allInts(static_cast<int32_t>(face)), face_[i]);
        storeWhere(hit, b * perSum, u_[i]);
        storeWhere(hit, c * perSum, v_[i]);
    }

    HWY_NOINLINE Mask withoutHoles(Mask hit, uint32_t face, Floats allU, Floats allV) const {
        Octet<float> u;
        Octet<float> v;
        store(allU, u[0]);
        store(allV, v[0]);
        return without(hit, [&](size_t i) { return shape_.isHole({face, u[i], v[i]}, Vec3f::Zero()); });
    }

    /// A bit for each octet of rays that lies under any of the triangles.
    HWY_INLINE uint32_t octetsUnder(const Rectangles<octetSize>& outlines) const {
        Range x;
        Range y;
        for (size_t lane = 0; lane < octetSize; lane += lanes) {
            x.low = hn::Min(x.low, load(outlines.left[lane]));
            x.high = hn::Max(x.high, load(outlines.right[lane]));
            y.low = hn::Min(y.low, load(outlines.top[lane]));
            y.high = hn::Max(y.high, load(outlines.bottom[lane]));
        }
        const Eigen::Array4f whole(leastOf(x.low), mostOf(x.high), leastOf(y.low), mostOf(y.high));
        uint32_t octets = 0;
        for (size_t first = 0; first < octetCount; first += octetSize)
            octets |= overlapping(rays_, first, whole[0], whole[1], whole[2], whole[3]) << first;
        return octets & octets_;
    }

    HWY_INLINE void draw(const TriangleTree::Leaf& leaf, const RayBatch& rays) {
        Rectangles<octetSize> outlines;
        for (size_t lane = 0; lane < octetSize; lane += lanes) {
            const Floats front = frontness(leaf, lane);
            const Mask facing = hn::Gt(shape_.doubleSided ? hn::Abs(front) : front * all(heading_), all(0));
            if (lanes == octetSize && hn::AllFalse(Tag(), facing))
                return;
            outline(leaf, lane, facing, outlines);
        }
        uint32_t octets = octetsUnder(outlines);
        if (octets == 0)
            return;
        Equations equations;
        for (size_t lane = 0; lane < octetSize; lane += lanes)
            setUp(leaf, lane, equations);
        const unsigned reaching = std::popcount(octets) > 8 ? reachingRays(equations) : 0xFF;
        if (reaching == 0)
            return;
        loadRays(octets, rays);

        // The pairs of triangle and octet are listed as bits first: one long loop mispredicts less than many.
        while (octets != 0) {
            uint64_t pairs = 0;
            Octet<size_t> firstRay;
            for (size_t slot = 0; slot < octetSize && octets != 0; ++slot, octets &= octets - 1) {
                const size_t octet = std::countr_zero(octets);
                firstRay[slot] = octet * octetSize;
                pairs |= uint64_t{reaching & overlapping(outlines, 0, rays_.left[octet], rays_.right[octet],
                                                         rays_.top[octet], rays_.bottom[octet])}
                         << slot * octetSize;
            }
            tests_ += std::popcount(pairs);
            for (; pairs != 0; pairs &= pairs - 1) {
                const size_t pair = std::countr_zero(pairs);
                for (size_t lane = 0; lane < octetSize; lane += lanes)
                    test(equations, pair % octetSize, leaf.face[pair % octetSize],
                         firstRay[pair / octetSize] + lane);
            }
        }
    }

    const CastShape& shape_;
    Eigen::Matrix3f linear_;
    Vec3f origin_, direction_; ///< The beam's reference ray, in the mesh's frame.
    Eigen::Matrix3f axes_;     ///< From the mesh's frame to the beam's.
    float heading_, precedence_;

    const Beam& beam_;
    uint32_t octets_ = 0; ///< Those that have a chosen ray.
    uint32_t loaded_ = 0; ///< Those for which the arrays below are set.
    Vec2f low_, high_;    ///< The corners of the chosen octets' rectangle.
    size_t tests_ = 0;
    Rectangles<octetCount> rays_;
    /// A fan's directions, or else the origins relative to the reference ray's.
    alignas(64) VectorPerRay vector_;
    alignas(64) PerRay<float> near_, far_, u_, v_;
    alignas(64) PerRay<uint32_t> face_; ///< All ones where nothing is hit.
};

bool rasteriseLanes(const CastShape& shape, const Affine& shapeFromWorld, float precedence,
                    const RayBatch& rays, const RaySet& chosen, float heading, Beam& beam, HitBatch& hits) {
    return beam.shared == Beam::Shared::Origin
               ? Raster<true>(shape, shapeFromWorld, precedence, beam, heading).run(rays, chosen, beam, hits)
               : Raster<false>(shape, shapeFromWorld, precedence, beam, heading)
                     .run(rays, chosen, beam, hits);
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(rasteriseLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

bool rasterise(const CastShape& shape, const Affine& shapeFromWorld, float precedence, const RayBatch& rays,
               const RaySet& chosen, float heading, Beam& beam, HitBatch& hits) {
    return beam.shared != Beam::Shared::Nothing &&
           HWY_DYNAMIC_DISPATCH(rasteriseLanes)(shape, shapeFromWorld, precedence, rays, chosen, heading,
                                                beam, hits);
}

} // namespace rigsight
#endif
