#pragma once

// Beams: batches of nearly parallel rays, bounded by a frustum so that shapes are culled once for all of
// them.

#include "core/render/raycast/box_tree.h"

#include <bit>

namespace rigsight {

/// Calls `take(place)` for each bit that is set, from the lowest.
template <typename Bits, typename Visitor>
void forEachBit(Bits bits, Visitor take) {
    for (; bits != 0; bits &= bits - 1)
        take(static_cast<size_t>(std::countr_zero(bits)));
}

/// A subset of a batch's rays.
struct RaySet {
    static constexpr size_t octetCount = batchSize / octetSize;

    uint32_t octets = 0;                    ///< A bit for each group of eight that has a ray in the set.
    std::array<uint8_t, octetCount> rays{}; ///< For each octet, a bit for each ray.

    void add(const RaySet& other) {
        octets |= other.octets;
        forEachBit(other.octets, [&](size_t octet) { rays[octet] |= other.rays[octet]; });
    }
    template <typename Visitor>
    void forEach(Visitor take) const {
        forEachBit(octets, [&](size_t octet) {
            forEachBit(unsigned{rays[octet]}, [&](size_t ray) { take(octet * octetSize + ray); });
        });
    }
};

/// Rectangles in the plane across a beam's rays: of slopes if the rays share their origin, and otherwise of
/// offsets.
template <size_t count>
struct Rectangles {
    alignas(64) std::array<float, count> left, right, top, bottom;
};

/// The state of a coherent ray batch while shapes are tested against it. Everything is in the scene frame.
struct Beam {
    /// A camera's rays share their origin, and those to the sun their direction.
    enum class Shared { Origin, Direction, Nothing };

    Shared shared;
    /// Contains all the rays. Its origin is that of the reference ray, which is the first live one.
    ConvexRegion region;
    Vec3f direction;      ///< The direction of the reference ray.
    Eigen::Matrix3f axes; ///< The rows point across, down and along the reference ray.
    RaySet live;          ///< The rays that are not skipped.

    alignas(64) VectorPerRay perStep; ///< The reciprocal of each direction component.
    /// Each ray's far limit, reduced to its nearest hit so far times that shape's precedence; -1 for a
    /// skipped ray.
    alignas(64) PerRay<float> far;

    // The rasteriser computes these for the first mesh that needs an octet, and keeps them for the others.
    uint32_t laidOut = 0;                      ///< A bit for each octet whose outline is set.
    Rectangles<RaySet::octetCount> outlines{}; ///< Of each octet's live rays.
    /// Along the reference ray: each direction's component if the rays share their origin, and otherwise each
    /// origin's.
    alignas(64) PerRay<float> ahead;
};

/// Hit distances are multiplied by their shape's precedence before they are compared, to break ties between
/// coplanar surfaces. A precedence is at most this far below 1.
constexpr float widestPrecedence = 4e-6F;

/// Fits `beam` around the rays, and sets each ray's hit to a miss. Returns false if the rays diverge too
/// widely.
bool fitBeam(const RayBatch& rays, Beam& beam, HitBatch& hits);
/// Marks the rays of `tried` that have hit something as skipped in `beam`.
void dropStopped(const RaySet& tried, const HitBatch& hits, Beam& beam);

/// Returns the rays that pass through the box between their near limit and `beam.far`.
RaySet raysMeeting(const Box3f& box, const RayBatch& rays, const Beam& beam);

} // namespace rigsight
