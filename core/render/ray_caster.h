#pragma once

// Embree stays behind this header.

#include "core/render/primitive.h"
#include "core/render/rays.h"

#include <functional>
#include <memory>

namespace rigsight {

/// A mesh's search tree, built on first use and shared by all its instances.
class MeshBvh {
public:
    /// `mesh` must outlive this.
    explicit MeshBvh(const TriangleMesh& mesh);
    ~MeshBvh();

private:
    friend class RayCaster;
    struct State;
    std::unique_ptr<State> state_;
};

/// Answers rays against a fixed set of shapes, from any number of threads.
/// A face seen from behind is not there, unless it is double-sided.
class RayCaster {
public:
    using HoleTest = std::function<bool(const Spot&, const Vec3f& position)>;

    struct Entry {
        uint32_t instance;  ///< What a hit reports.
        const MeshBvh* bvh; ///< Null for a primitive.
        Primitive primitive;
        Affine worldFromShape;
        bool doubleSided;
        /// Where rays pass through; empty for a solid shape. The position is in the world, and only for a
        /// primitive.
        HoleTest isHole;
    };

    explicit RayCaster(const std::vector<Entry>& entries);
    ~RayCaster();

    /// The nearest hit of each ray.
    void intersect(const RayBatch& rays, HitBatch& hits) const;
    /// Whether light coming the other way along each ray is stopped.
    void findBlocked(const RayBatch& rays, PerRay<bool>& blocked) const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace rigsight
