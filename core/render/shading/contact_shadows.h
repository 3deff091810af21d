#pragma once

// Contact shadows, a form of short-range ambient occlusion.

#include "core/render/scene.h"
#include "core/render/shading/surface.h"

namespace rigsight {

/// The soft darkening where things touch or nearly do, which stops them from seeming to float.
class ContactShadows {
public:
    explicit ContactShadows(const Scene& scene);

    /// Sets `light` to the unoccluded fraction, from 0 to 1, at each `wanted` point, and to 1 elsewhere.
    void find(size_t count, const PerRay<bool>& wanted, const SurfaceBatch& surfaces,
              PerRay<float>& light) const;

private:
    const RayCaster& caster_;
    float reach_;
    /// The bounding boxes, in the scene frame, of the instances that cast contact shadows.
    std::vector<Eigen::AlignedBox3f> neighbourhoods_;
};

} // namespace rigsight
