#pragma once

// The fast path of `RayCaster`, for coherent batches of rays.

#include "core/render/raycast/beam.h"
#include "core/render/raycast/primitive_rays.h"

namespace rigsight {

/// Finds the few shapes that a narrow batch of rays can hit, and tests each against the whole batch.
class BeamCaster {
public:
    /// `shapes` must outlive this.
    explicit BeamCaster(std::span<const CastShape> shapes);

    /// Finds each ray's nearest hit or, with `lightHeading`, any hit. Returns the rays that may also hit a
    /// mesh that was left for Embree. Returns nullopt if the batch does not suit a beam, and `hits` is then
    /// invalid.
    std::optional<RaySet> sweep(const RayBatch& rays, float heading, HitBatch& hits) const;

private:
    struct Target {
        const CastShape* shape;
        Affine shapeFromWorld;
        PlacedPrimitive placed;
        size_t firstPrecedence; ///< An index into `precedences_`.
    };
    /// What a beam reads of every shape that it contains, apart from the rest so that it stays in the cache.
    struct Outline {
        Box3f bounds;
        bool isMesh, isPlane;
    };

    std::vector<Target> targets_;    ///< In the tree's order.
    std::vector<Outline> outlines_;  ///< Likewise.
    std::vector<float> precedences_; ///< One for each primitive, and for each part of a mesh.
    BoxTree tree_;
};

} // namespace rigsight
