#pragma once

// Contact shadows, a form of short-range ambient occlusion.

#include "core/render/scene.h"
#include "core/render/shading/contact_grid.h"

namespace rigsight {

/// The soft darkening where things touch or nearly do, which stops them from seeming to float.
class ContactShadows {
public:
    /// Traces a coarse grid of the view's pixels, on all cores.
    ContactShadows(const Scene& scene, const View& view);

    /// Sets `light` to the unoccluded fraction, from 0 to 1, at each `wanted` point, and to 1 elsewhere.
    void find(const PixelBatch& pixels, size_t count, const PerRay<bool>& wanted,
              const SurfaceBatch& surfaces, PerRay<float>& light) const;

private:
    void traceCells(const Scene& scene, const View& view, int left, int top);
    /// Narrows `wanted` to the points that are within reach of an instance that casts contact shadows.
    void keepNear(size_t count, const SurfaceBatch& surfaces, PerRay<bool>& wanted) const;
    /// Traces points that the grid has missed, such as those far away, on thin parts or behind glass.
    void traceMissedPoints(size_t count, PerRay<bool> wanted, const SurfaceBatch& surfaces,
                           PerRay<float>& light) const;

    const RayCaster& caster_;
    float reach_;
    ContactGrid grid_;
    /// The bounding boxes, in the scene frame, of the instances that cast contact shadows.
    std::vector<Eigen::AlignedBox3f> neighbourhoods_;
};

} // namespace rigsight
