#pragma once

#include "core/render/raycast/box_tree.h"
#include "core/render/raycast/primitive_rays.h"
#include "core/render/raycast/ray_set.h"

namespace rigsight {

/// Finds the few shapes that a narrow batch of rays can meet, and tries each against the whole batch.
class BeamCaster {
public:
    /// `shapes` must outlive this.
    explicit BeamCaster(std::span<const CastShape> shapes);

    /// Finds each ray's nearest hit or, with `lightHeading`, any. Returns the rays that may also meet a mesh
    /// that was not tried; nothing when the batch is no beam, and `hits` is then unset.
    std::optional<RaySet> sweep(const RayBatch& rays, float heading, HitBatch& hits) const;

private:
    struct Target {
        const CastShape* shape;
        Box3f bounds;
        Affine shapeFromWorld;
        PlacedPrimitive placed;
        float precedence;
    };

    std::vector<Target> targets_; ///< In the tree's order.
    BoxTree tree_;
};

} // namespace rigsight
