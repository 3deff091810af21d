#pragma once

#include "core/render/scene.h"
#include "core/render/shading/surface.h"

namespace rigsight {

/// The soft darkening where things touch or nearly do, which stops them from seeming to float.
class ContactShadows {
public:
    explicit ContactShadows(const Scene& scene);

    /// Sets `light` to the share that reaches each point for which `wanted` holds, and to 1 elsewhere.
    void find(size_t count, const PerRay<bool>& wanted, const SurfaceBatch& surfaces,
              PerRay<float>& light) const;

private:
    const RayCaster& caster_;
    float reach_;
    std::vector<Eigen::AlignedBox3f> neighbourhoods_; ///< Of the things that cast them.
};

} // namespace rigsight
