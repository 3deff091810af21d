#pragma once

// The renderer's interface for nearest-hit and shadow ray queries.

#include "core/render/raycast/beam_caster.h"
#include "core/render/raycast/embree_caster.h"

#include <mutex>

namespace rigsight {

/// Casts rays against a fixed set of shapes. Thread-safe. A coherent batch is traced as one beam, which is
/// several times as fast as Embree; Embree traces the rest.
class RayCaster {
public:
    explicit RayCaster(std::vector<CastShape> shapes);

    /// Finds the nearest hit of each ray.
    void intersect(const RayBatch& rays, HitBatch& hits) const;
    /// Finds whether each shadow ray is occluded. Faces are culled for light that travels against the ray.
    void findOccluded(const RayBatch& rays, PerRay<bool>& blocked) const;
    /// The same for rays that all end at `lamp`. They are traced from there, because rays that share their
    /// origin can be rasterised.
    void findOccluded(const RayBatch& rays, const Vec3f& lamp, PerRay<bool>& blocked) const;

    /// The two back ends, exposed for tests and benchmarks.
    const BeamCaster& beams() const { return beams_; }
    const EmbreeCaster& embree() const;

private:
    std::vector<CastShape> shapes_;
    BeamCaster beams_;
    /// Embree's scene is built on first use, because many frames never need it.
    mutable std::once_flag embreeBuilt_;
    mutable std::optional<EmbreeCaster> embree_;
};

} // namespace rigsight
