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
    static constexpr size_t packetCount = batchSize / packetSize;

    uint32_t packets = 0;                     ///< A bit for each packet that has a ray in the set.
    std::array<uint16_t, packetCount> rays{}; ///< For each packet, a bit for each ray.

    void add(const RaySet& other) {
        packets |= other.packets;
        forEachBit(other.packets, [&](size_t packet) { rays[packet] |= other.rays[packet]; });
    }
    template <typename Visitor>
    void forEach(Visitor take) const {
        forEachBit(packets, [&](size_t packet) {
            forEachBit(unsigned{rays[packet]}, [&](size_t ray) { take(packet * packetSize + ray); });
        });
    }
};

/// The state of a coherent ray batch while shapes are tested against it. Everything is in the scene frame.
struct Beam {
    /// A camera's rays share their origin, and those to the sun their direction.
    enum class Shared { Origin, Direction, Nothing };

    Shared shared;
    bool inOneOctant; ///< Whether each component of the direction has the same sign in all the rays.
    /// Contains all the rays. Its origin is that of the reference ray, which is the first live one.
    ConvexRegion region;
    Vec3f direction;      ///< The direction of the reference ray.
    Eigen::Matrix3f axes; ///< The rows point across, down and along the reference ray.
    RaySet live;          ///< The rays that are not skipped.

    /// The reciprocal of each direction component. Only the first ray's is set if they share their direction.
    alignas(64) VectorPerRay perStep;
    /// Each ray's far limit, reduced to its nearest hit so far times that shape's precedence; -1 for a
    /// skipped ray.
    alignas(64) PerRay<float> far;

    /// In `axes`, each direction's slopes across and down, and its component along the reference ray. Not set
    /// if the rays share their direction.
    alignas(64) VectorPerRay slopes;
    /// In `axes`, each origin relative to the reference ray's. Not set if the rays share their origin.
    alignas(64) VectorPerRay offsets;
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
