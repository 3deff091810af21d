#pragma once

// Embree stays behind this header.

#include "core/render/raycast/shapes.h"

#include <memory>

namespace rigsight {

/// Embree's search tree of one mesh, which must outlive it.
class EmbreeMesh {
public:
    explicit EmbreeMesh(const TriangleMesh& mesh);
    ~EmbreeMesh();

private:
    friend class EmbreeCaster;
    struct State;
    std::unique_ptr<State> state_;
};

/// Does what `RayCaster` says, in packets of 16, for rays that lie any way.
class EmbreeCaster {
public:
    /// `shapes` must outlive this.
    explicit EmbreeCaster(std::span<const CastShape> shapes);
    ~EmbreeCaster();

    void intersect(const RayBatch& rays, HitBatch& hits) const;
    void findBlocked(const RayBatch& rays, PerRay<bool>& blocked) const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace rigsight
