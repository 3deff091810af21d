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
constexpr uint32_t noFace = UINT32_MAX;
constexpr size_t octetCount = RaySet::octetCount;

/// Rectangles in the plane across the rays.
template <size_t count>
struct Rectangles {
    alignas(64) std::array<float, count> left, right, top, bottom;

    /// Returns a bit for each of the eight rectangles from `first` that overlaps the given one.
    HWY_INLINE unsigned overlapping(size_t first, float otherLeft, float otherRight, float otherTop,
                                    float otherBottom) const {
        unsigned bits = 0;
        for (size_t lane = 0, i = first; lane < octetSize; lane += lanes, i += lanes)
            bits |=
                bitsOf(hn::And(
                    hn::And(hn::Le(load(left[i]), all(otherRight)), hn::Ge(load(right[i]), all(otherLeft))),
                    hn::And(hn::Le(load(top[i]), all(otherBottom)), hn::Ge(load(bottom[i]), all(otherTop)))))
                << lane;
        return bits;
    }
};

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
          precedence_(precedence) {}

    HWY_NOINLINE bool run(const RayBatch& rays, const RaySet& chosen, Beam& beam, HitBatch& hits) {
        gather(rays, chosen, beam);
        const TriangleTree& tree = shape_.trees->forBeams();
        std::array<uint32_t, batchSize * leavesPerRay + spareLeaves> found;
        const auto count =
            tree.boxes.find(layOut(beam), std::span(found).first(count_ * leavesPerRay + spareLeaves));
        if (!count)
            return false;
        // Extrapolate from the tests so far, to give up early if the budget will be exceeded.
        const size_t budget = count_ * testsPerRay + spareTests;
        for (size_t i = 0; i < *count; ++i) {
            draw(tree.leaves[found[i]]);
            if (tests_ * *count > budget * std::min(*count, 2 * i + 2 + *count / 8))
                return false;
        }
        for (size_t i = 0; i < count_; ++i) {
            if (face_[i] != noFace) {
                beam.far[owner_[i]] = far_[i] * precedence_;
                hits.set(owner_[i], far_[i], shape_.instance, {face_[i], u_[i], v_[i]});
            }
        }
        return true;
    }

private:
    /// Packs the chosen rays contiguously, and pads the last octet with disabled copies of the last ray.
    HWY_INLINE void gather(const RayBatch& rays, const RaySet& chosen, const Beam& beam) {
        size_t count = 0;
        for (uint32_t bits = chosen.octets; bits != 0; bits &= bits - 1) {
            const size_t octet = std::countr_zero(bits);
            for (size_t ray = 0; ray < octetSize; ++ray) { // with no branch to mispredict
                owner_[count] = static_cast<uint8_t>(octet * octetSize + ray);
                count += chosen.rays[octet] >> ray & 1U;
            }
        }
        count_ = count;
        octets_ = (count + octetSize - 1) / octetSize;
        const float perPrecedence = 1 / precedence_;
        const VectorPerRay& own = fan ? rays.direction : rays.origin;
        for (size_t i = 0; i < octets_ * octetSize; ++i) {
            const size_t ray = owner_[std::min(i, count - 1)];
            for (int axis = 0; axis < 3; ++axis)
                vector_[axis][i] = own[axis][ray];
            near_[i] = rays.near[ray];
            far_[i] = i < count ? beam.far[ray] * perPrecedence : -1;
            face_[i] = noFace;
        }
    }

    /// Takes some rays into the mesh's frame, and widens the ranges across and along the beam to hold them.
    HWY_INLINE void place(size_t i, const Beam& beam, Floats speed, Range& x, Range& y, Range& depth) {
        const Vectors vector =
            linear_ * (fan ? load(vector_, i) : load(vector_, i) - all(beam.region.origin));
        store(vector, vector_, i);
        const Vectors seen = axes_ * vector;
        const Floats scale = fan ? all(1) / seen.z : all(1);
        const Floats slack =
            fan ? all(1e-5F) : (hn::Abs(seen.x) + hn::Abs(seen.y) + hn::Abs(seen.z)) * all(1e-5F);
        x.take(seen.x * scale - slack);
        x.take(seen.x * scale + slack);
        y.take(seen.y * scale - slack);
        y.take(seen.y * scale + slack);
        for (const Floats limit : {load(near_[i]), hn::Max(load(far_[i]), load(near_[i]))})
            depth.take(fan ? limit * seen.z : hn::MulAdd(limit, speed, seen.z));
    }

    /// Computes the bounding rectangle of each octet of rays, and returns the region that contains them all.
    HWY_INLINE ConvexRegion layOut(const Beam& beam) {
        for (size_t i = (octets_ - 1) / octetSize * octetSize, end = i + octetSize; i < end; i += lanes)
            for (auto* side : {&rays_.left, &rays_.right, &rays_.top, &rays_.bottom})
                store(all(0), (*side)[i]); // past the last octet they are read, but not used
        Range allX;
        Range allY;
        Range depth;
        const Floats speed = all(beam.direction.norm());
        for (size_t octet = 0; octet < octets_; ++octet) {
            Range x;
            Range y;
            for (size_t i = octet * octetSize; i < (octet + 1) * octetSize; i += lanes)
                place(i, beam, speed, x, y, depth);
            rays_.left[octet] = leastOf(x.low);
            rays_.right[octet] = mostOf(x.high);
            rays_.top[octet] = leastOf(y.low);
            rays_.bottom[octet] = mostOf(y.high);
            allX.take(x.low);
            allX.take(x.high);
            allY.take(y.low);
            allY.take(y.high);
        }
        ConvexRegion region{.origin = origin_};
        for (int axis = 0; axis < 2; ++axis) {
            const float low = leastOf((axis == 0 ? allX : allY).low);
            const float high = mostOf((axis == 0 ? allX : allY).high);
            region.sides[2 * axis] = {axes_.row(axis) - (fan ? low : 0) * axes_.row(2), fan ? 0 : low};
            region.sides[2 * axis + 1] = {(fan ? high : 0) * axes_.row(2) - axes_.row(axis), fan ? 0 : -high};
        }
        region.sides[4] = {axes_.row(2), leastOf(depth.low)};
        region.sides[5] = {-axes_.row(2), -mostOf(depth.high)};
        return region;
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
        for (size_t first = 0; first < octets_; first += octetSize)
            octets |= rays_.overlapping(first, whole[0], whole[1], whole[2], whole[3]) << first;
        return octets & (~0U >> (octetCount - octets_));
    }

    HWY_INLINE void draw(const TriangleTree::Leaf& leaf) {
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
        // The pairs of triangle and octet are listed as bits first: one long loop mispredicts less than many.
        while (octets != 0) {
            uint64_t pairs = 0;
            Octet<size_t> firstRay;
            for (size_t slot = 0; slot < octetSize && octets != 0; ++slot, octets &= octets - 1) {
                const size_t octet = std::countr_zero(octets);
                firstRay[slot] = octet * octetSize;
                pairs |= uint64_t{outlines.overlapping(0, rays_.left[octet], rays_.right[octet],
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

    size_t count_ = 0, octets_ = 0, tests_ = 0;
    std::array<uint8_t, batchSize + 1> owner_; ///< Each ray's index in the batch.
    /// A fan's directions, or else the origins relative to the reference ray's.
    alignas(64) VectorPerRay vector_;
    alignas(64) PerRay<float> near_, far_, u_, v_;
    alignas(64) PerRay<uint32_t> face_;
    Rectangles<octetCount> rays_;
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
