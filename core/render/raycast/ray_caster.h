#pragma once

#include "core/render/raycast/beam_caster.h"
#include "core/render/raycast/embree_caster.h"

#include <mutex>

namespace rigsight {

/// Answers rays against a fixed set of shapes, from any number of threads. A narrow batch is swept as one
/// beam, which is several times as fast; Embree takes whatever that would not suit.
class RayCaster {
public:
    explicit RayCaster(std::vector<CastShape> shapes);

    /// The nearest hit of each ray.
    void intersect(const RayBatch& rays, HitBatch& hits) const;
    /// Whether light coming the other way along each ray is stopped.
    void findBlocked(const RayBatch& rays, PerRay<bool>& blocked) const;

    /// The two ways apart, for tests and benchmarks.
    const BeamCaster& beams() const { return beams_; }
    const EmbreeCaster& embree() const;

private:
    std::vector<CastShape> shapes_;
    BeamCaster beams_;
    mutable std::once_flag embreeBuilt_; ///< Many frames never need it.
    mutable std::optional<EmbreeCaster> embree_;
};

} // namespace rigsight
