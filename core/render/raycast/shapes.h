#pragma once

// The description of a shape that the ray casters take.

#include "core/render/raycast/primitive.h"
#include "core/render/raycast/rays.h"

#include <functional>
#include <vector>

namespace rigsight {

class MeshTrees;

/// A primitive or a mesh with its transform. Back faces are culled unless the shape is double-sided.
struct CastShape {
    using HoleTest = std::function<bool(const BarycentricHit&, const Vec3f& position)>;

    uint32_t instance;      ///< The id that hits on this shape report.
    const MeshTrees* trees; ///< Null for a primitive.
    Primitive primitive;
    Affine worldFromShape; ///< "World" here is the scene frame, in which rays are traced.
    bool doubleSided;
    /// Returns true where rays pass through the surface; empty for a shape without holes. The position is in
    /// the scene frame, and is valid only for a primitive.
    HoleTest isHole;
    /// Where `trees` joins several meshes, the id that hits on each of them report. Empty otherwise.
    std::vector<uint32_t> joinedInstances;

    bool isJoined() const { return !joinedInstances.empty(); }
    uint32_t instanceOf(size_t part) const { return isJoined() ? joinedInstances[part] : instance; }
};

/// Returns a shape's local `bounds` as a box in the world, padded against float rounding.
inline Eigen::AlignedBox3f safeBounds(const Affine& worldFromShape, const Bounds& bounds) {
    if (bounds.isEmpty())
        return {};
    const Bounds exact = transformed(worldFromShape, bounds);
    const Vec3 slack = (exact.min().cwiseAbs().cwiseMax(exact.max().cwiseAbs()).array() + 1) * 1e-6;
    return {(exact.min() - slack).cast<float>(), (exact.max() + slack).cast<float>()};
}

/// The heading says which way rays travel for back-face culling: 1 along their direction (camera rays), or -1
/// against it (shadow rays).
constexpr float sightHeading = 1;
constexpr float lightHeading = -1;

} // namespace rigsight
