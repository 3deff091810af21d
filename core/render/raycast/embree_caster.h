#pragma once

// Ray casting with Embree, for batches that do not suit a beam. No Embree type appears in this header.

#include "core/render/raycast/shapes.h"

#include <memory>

namespace rigsight {

/// Embree's bounding volume hierarchy of one mesh, which may be in several parts.
class EmbreeMesh {
public:
    explicit EmbreeMesh(std::span<const TriangleMesh* const> parts);
    ~EmbreeMesh();

private:
    friend class EmbreeCaster;
    struct State;
    std::unique_ptr<State> state_;
};

/// Answers the same queries as `RayCaster`, in packets of 16 rays that need not be coherent.
class EmbreeCaster {
public:
    /// `shapes` must outlive this.
    explicit EmbreeCaster(std::span<const CastShape> shapes);
    ~EmbreeCaster();

    void intersect(const RayBatch& rays, HitBatch& hits) const;
    void findOccluded(const RayBatch& rays, PerRay<bool>& blocked) const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace rigsight
