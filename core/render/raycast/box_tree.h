#pragma once

// A sixteen-way bounding volume hierarchy, which finds the boxes that overlap a convex region.

#include "core/render/raycast/rays.h"

#include <optional>
#include <vector>

namespace rigsight {

using Box3f = Eigen::AlignedBox3f;

/// The points p with `normal.dot(p - origin) >= least` for each of six sides.
struct ConvexRegion {
    struct Side {
        Vec3f normal;
        float least;
    };
    Vec3f origin;
    std::array<Side, 6> sides;
};

/// Returns the indices of the points, ordered so that each run of 16, 256, 4096... lies close together.
std::vector<uint32_t> compactOrder(std::span<const Vec3f> points);

/// Each node covers sixteen consecutive entries of the level below, so pass the boxes in `compactOrder`.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::vector<Box3f> boxes);

    /// The bounding box of all the boxes.
    const Box3f& bounds() const { return bounds_; }

    /// Writes the indices of the boxes that may overlap the region to `found`, in ascending order. Returns
    /// their count, or nullopt if they do not fit.
    std::optional<size_t> find(const ConvexRegion& region, std::span<uint32_t> found) const;

    struct Node {
        alignas(64) std::array<Packet<float>, 3> centre;
        std::array<Packet<float>, 3> half; ///< Half of each box's size; NaN for an unused slot.
    };

private:
    std::vector<std::vector<Node>> levels_; ///< From the leaves up.
    Box3f bounds_;
};

} // namespace rigsight
