#pragma once

#include "core/render/raycast/primitive.h"
#include "core/render/raycast/rays.h"

#include <functional>

namespace rigsight {

class MeshTrees;

/// A primitive or a mesh, placed for rays. A face seen from behind is not there, unless it is double-sided.
struct CastShape {
    using HoleTest = std::function<bool(const BarycentricHit&, const Vec3f& position)>;

    uint32_t instance;      ///< What a hit reports.
    const MeshTrees* trees; ///< Null for a primitive.
    Primitive primitive;
    Affine worldFromShape; ///< Its "world" is the scene frame, in which rays are traced.
    bool doubleSided;
    /// Where rays pass through; empty for a solid shape. The position is in the world, and only for a
    /// primitive.
    HoleTest isHole;
};

/// A box in the world that holds a shape's own `bounds`, however floats round.
inline Eigen::AlignedBox3f safeBounds(const Affine& worldFromShape, const Bounds& bounds) {
    if (bounds.isEmpty())
        return {};
    const Bounds exact = transformed(worldFromShape, bounds);
    const Vec3 slack = (exact.min().cwiseAbs().cwiseMax(exact.max().cwiseAbs()).array() + 1) * 1e-6;
    return {(exact.min() - slack).cast<float>(), (exact.max() + slack).cast<float>()};
}

/// 1 when sight runs along the rays, -1 when light runs against them.
constexpr float sightHeading = 1;
constexpr float lightHeading = -1;

} // namespace rigsight
