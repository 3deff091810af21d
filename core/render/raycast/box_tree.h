#pragma once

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

/// The places of the points in an order in which each run of 8, 64, 512... lies close together.
std::vector<uint32_t> compactOrder(std::span<const Vec3f> points);

/// Finds boxes by place. Each node covers the next eight of the level below, so give them in `compactOrder`.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::vector<Box3f> boxes);

    /// Around them all.
    const Box3f& bounds() const { return bounds_; }

    /// Writes the places of the boxes that may reach into the region to `found`, in rising order.
    /// Returns how many; empty when they do not fit.
    std::optional<size_t> find(const ConvexRegion& region, std::span<uint32_t> found) const;

    struct Node {
        alignas(32) std::array<Octet<float>, 3> centre;
        std::array<Octet<float>, 3> half; ///< NaN where there is no box.
    };

private:
    std::vector<std::vector<Node>> levels_; ///< From the leaves up.
    Box3f bounds_;
};

} // namespace rigsight
