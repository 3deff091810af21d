// How one beam sees one mesh: what the rasterisers of small and of large triangles share.

// Highway includes this file again for each instruction set, so the include guard toggles.
#if defined(RIGSIGHT_RASTER_VIEW) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGSIGHT_RASTER_VIEW
#undef RIGSIGHT_RASTER_VIEW
#else
#define RIGSIGHT_RASTER_VIEW
#endif

#include "core/render/raycast/beam.h"
#include "core/render/raycast/mesh_trees.h"
#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {

/// A rectangle in the plane across a beam's rays: of slopes if the rays share their origin, and otherwise of
/// offsets.
struct Rectangle {
    float left, top, right, bottom;

    HWY_INLINE float area() const { return (right - left) * (bottom - top); }
};

/// One rectangle in each lane.
struct Rectangles {
    Floats left, top, right, bottom;
};

HWY_INLINE Rectangles all(const Rectangle& one) {
    return {all(one.left), all(one.top), all(one.right), all(one.bottom)};
}

HWY_INLINE Mask overlap(const Rectangles& a, const Rectangles& b) {
    return hn::And(hn::And(hn::Le(a.left, b.right), hn::Ge(a.right, b.left)),
                   hn::And(hn::Le(a.top, b.bottom), hn::Ge(a.bottom, b.top)));
}

/// Returns the rectangle around all lanes of the ranges.
HWY_INLINE Rectangle around(const Range& x, const Range& y) {
#if HWY_TARGET == HWY_SCALAR
    return {leastOf(x.low), leastOf(y.low), mostOf(x.high), mostOf(y.high)};
#else
    // Four reductions as one: each step halves the values of a side, and packs two sides into one vector.
    const auto halved = [](Floats a, Floats b) HWY_ATTR {
        return hn::Min(hn::InterleaveLower(Tag(), a, b), hn::InterleaveUpper(Tag(), a, b));
    };
    alignas(64) Packet<float> blocks;
    store(halved(halved(x.low, hn::Neg(x.high)), halved(y.low, hn::Neg(y.high))), blocks[0]);
    const hn::FixedTag<float, 4> four;
    auto least = hn::Load(four, blocks.data());
    for (size_t block = 4; block < lanes; block += 4)
        least = hn::Min(least, hn::Load(four, &blocks[block]));
    hn::Store(least, four, blocks.data());
    return {blocks[0], blocks[1], -blocks[2], -blocks[3]};
#endif
}

struct PacketOfRectangles {
    alignas(64) Packet<float> left, top, right, bottom;

    HWY_INLINE Rectangles from(size_t first) const {
        return {load(left[first]), load(top[first]), load(right[first]), load(bottom[first])};
    }
    HWY_INLINE Rectangle at(size_t i) const { return {left[i], top[i], right[i], bottom[i]}; }
};

/// A leaf's triangles as the beam sees them.
struct ProjectedLeaf {
    /// By corner: its place in the plane across the rays, and its depth along them.
    alignas(64) std::array<std::array<Packet<float>, 3>, 3> corners;
    PacketOfRectangles outlines;
    const TriangleTree::Leaf* leaf;
    unsigned triangles; ///< A bit for each that faces the rays and may cover one.
};

/// With `SharedOrigin` the rays share their origin, and otherwise their direction. Faces are judged in the
/// mesh's frame, so a mirroring scale does not swap front and back.
template <bool SharedOrigin>
struct RasterView {
    static_assert(RaySet::packetCount == packetSize);

    const CastShape& shape;
    const RayBatch& rays;
    const RaySet& chosen;
    Beam& beam;
    HitBatch& hits;
    float heading;
    const float* precedences;        ///< By part.
    Eigen::Matrix3f sceneFromNormal; ///< Takes a linear function's factors from the mesh's frame.
    Vec3f origin, direction;         ///< The beam's reference ray, in the mesh's frame.
    Eigen::Matrix3f beamFromMesh;

    // Set by `findRegion`.
    Rectangle bounds{}; ///< Of the chosen rays.
    float reach = 1;    ///< The size of the rays' coordinates, to which their rounding is proportional.

    HWY_INLINE const VectorPerRay& places() const { return SharedOrigin ? beam.slopes : beam.offsets; }
    HWY_INLINE Mask isChosen(size_t i) const { return maskOf(chosen.rays[i / packetSize] >> i % packetSize); }

    /// Most meshes have one part, and their rays need not wait for that to be read from the leaf.
    HWY_INLINE uint32_t partOf(const TriangleTree::Leaf& leaf, size_t triangle) const {
        return shape.isJoined() ? leaf.part[triangle] : 0;
    }

    HWY_INLINE Rectangle widened(const Rectangle& tight) const {
        const float slack = 1e-5F * reach;
        return {tight.left - slack, tight.top - slack, tight.right + slack, tight.bottom + slack};
    }

    /// Returns the region of the mesh's frame that contains the chosen rays.
    HWY_INLINE ConvexRegion findRegion() {
        Range x;
        Range y;
        Range depth;
        Floats farthest = all(0);
        const Floats speed = all(beam.direction.norm());
        forPackets(chosen.packets, [&](size_t i) HWY_ATTR {
            const Vectors place = load(places(), i);
            const auto depthAt = [&](Floats limit) HWY_ATTR {
                return SharedOrigin ? limit * place.z : hn::MulAdd(limit, speed, place.z);
            };
            const Mask wanted = isChosen(i);
            x.take(place.x, wanted);
            y.take(place.y, wanted);
            depth.take(depthAt(load(rays.near[i])),
                       depthAt(load(beam.far[i]) * all(1 + 2 * widestPrecedence)), wanted);
            if constexpr (!SharedOrigin)
                farthest = hn::Max(farthest, hn::Abs(place.x) + hn::Abs(place.y) + hn::Abs(place.z));
        });
        reach = SharedOrigin ? 1 : mostOf(farthest);
        bounds = widened(around(x, y));
        ConvexRegion region{.origin = origin};
        for (int axis = 0; axis < 2; ++axis) {
            const float low = axis == 0 ? bounds.left : bounds.top;
            const float high = axis == 0 ? bounds.right : bounds.bottom;
            region.sides[2 * axis] = {beamFromMesh.row(axis) - (SharedOrigin ? low : 0) * beamFromMesh.row(2),
                                      SharedOrigin ? 0 : low};
            region.sides[2 * axis + 1] = {(SharedOrigin ? high : 0) * beamFromMesh.row(2) -
                                              beamFromMesh.row(axis),
                                          SharedOrigin ? 0 : -high};
        }
        region.sides[4] = {beamFromMesh.row(2), leastOf(depth.low)};
        region.sides[5] = {-beamFromMesh.row(2), -mostOf(depth.high)};
        return region;
    }

    /// Sets the rectangle around each packet's chosen rays. Those of the other packets are undefined.
    HWY_INLINE void outlinePackets(PacketOfRectangles& outlines) const {
        for (unsigned bits = chosen.packets; bits != 0; bits &= bits - 1) {
            const size_t packet = std::countr_zero(bits);
            Range x;
            Range y;
            for (size_t i = packet * packetSize; i < (packet + 1) * packetSize; i += lanes) {
                x.take(load(places()[0][i]), isChosen(i));
                y.take(load(places()[1][i]), isChosen(i));
            }
            const Rectangle one = widened(around(x, y));
            outlines.left[packet] = one.left;
            outlines.top[packet] = one.top;
            outlines.right[packet] = one.right;
            outlines.bottom[packet] = one.bottom;
        }
    }

    HWY_INLINE Vectors cornerOf(const TriangleTree::Leaf& leaf, size_t corner, size_t lane) const {
        return load(leaf.corners[corner], lane) - all(origin);
    }

    static HWY_INLINE Vectors normalOf(const TriangleTree::Leaf& leaf, size_t lane) {
        const Vectors a = load(leaf.corners[0], lane);
        return cross(load(leaf.corners[1], lane) - a, load(leaf.corners[2], lane) - a);
    }

    /// Returns a value that is positive where the rays hit a triangle's front face.
    HWY_INLINE Floats frontness(const TriangleTree::Leaf& leaf, size_t lane) const {
        return hn::Neg(dot(normalOf(leaf, lane), SharedOrigin ? cornerOf(leaf, 0, lane) : all(direction)));
    }

    /// Returns how far rounding can move the projection of a triangle with these corners.
    HWY_INLINE Floats roundingMarginOf(const Range& x, const Range& y, const Range& z) const {
        return SharedOrigin
                   ? all(5e-7F)
                   : (hn::Max(z.high, hn::Neg(z.low)) + (x.high - x.low) + (y.high - y.low) + all(reach)) *
                         all(1e-6F);
    }

    HWY_INLINE void project(const TriangleTree::Leaf& leaf, ProjectedLeaf& projected) const {
        projected.leaf = &leaf;
        projected.triangles = bitsWhere([&](size_t lane) HWY_ATTR {
            std::array<Vectors, 3> seen;
#pragma GCC unroll 3
            for (size_t corner = 0; corner < 3; ++corner) {
                seen[corner] = beamFromMesh * cornerOf(leaf, corner, lane);
                if constexpr (SharedOrigin) {
                    const Floats scale = all(1) / seen[corner].z;
                    seen[corner] = {seen[corner].x * scale, seen[corner].y * scale, seen[corner].z};
                }
            }
            const Floats front = frontness(leaf, lane);
            const Mask facing = hn::Gt(shape.doubleSided ? hn::Abs(front) : front * all(heading), all(0));
            const auto& [a, b, c] = seen;
            const Range x(a.x, b.x, c.x);
            const Range y(a.y, b.y, c.y);
            const Range z(a.z, b.z, c.z);
            const Floats margin = roundingMarginOf(x, y, z);
            // A triangle that reaches behind a fan's origin has an unbounded projection.
            const Mask unbounded = SharedOrigin ? hn::Le(z.low, all(0)) : hn::FirstN(Tag(), 0);
            const Rectangles own{hn::IfThenElse(unbounded, all(-infinity), x.low - margin),
                                 hn::IfThenElse(unbounded, all(-infinity), y.low - margin),
                                 hn::IfThenElse(unbounded, all(infinity), x.high + margin),
                                 hn::IfThenElse(unbounded, all(infinity), y.high + margin)};
            store(a, projected.corners[0], lane);
            store(b, projected.corners[1], lane);
            store(c, projected.corners[2], lane);
            store(own.left, projected.outlines.left[lane]);
            store(own.top, projected.outlines.top[lane]);
            store(own.right, projected.outlines.right[lane]);
            store(own.bottom, projected.outlines.bottom[lane]);
            return hn::And(facing, overlap(own, all(bounds)));
        });
    }

    /// Sets the triangles' planes, which stay exact for a floor. A fan's ray meets one at `constant /
    /// factor.dot(direction)`, and a parallel ray at `constant - factor.dot(origin - reference origin)`.
    HWY_INLINE void findPlanes(const TriangleTree::Leaf& leaf, size_t lane,
                               std::array<Packet<float>, 3>& factor, Packet<float>& constant) const {
        const Vectors normal = normalOf(leaf, lane);
        const Floats scale = SharedOrigin ? all(1) : all(1) / dot(normal, all(direction));
        const Floats height = dot(normal, cornerOf(leaf, 0, lane));
        store(sceneFromNormal * (normal * scale), factor, lane);
        store(height * scale, constant[lane]);
    }
};

} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
