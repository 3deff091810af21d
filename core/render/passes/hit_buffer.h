#pragma once

// The primary ray pass, whose hit buffer is the input to colour, depth, label and temperature images.

#include "core/base/image.h"
#include "core/render/view.h"

namespace rigsight {

class Scene;

/// What the ray through each pixel's centre hit between the view's near and far limits.
struct HitBuffer {
    /// In metres, as the lens defines depth. Infinite for a miss, and NaN where the lens has no ray.
    Image<float> depth;
    Image<uint32_t> instance; ///< An index into `Scene::instances`, or `noInstance` for a miss.
    /// Kept by tile and in the order of its rays, because that is how shading reads them.
    struct TileBarycentrics {
        alignas(64) PerRay<uint32_t> face;
        PerRay<float> u, v;
    };
    Image<TileBarycentrics> barycentrics;
    /// True where a surface is nearer than the near limit. Colour images clip it away, but it blocks depth
    /// sensors.
    Image<bool> tooNear;

    BarycentricHit barycentricHitAt(int x, int y) const;
    /// `pixels` must be a whole tile, as `forEachTile` gives it.
    void gather(const PixelBatch& pixels, HitBatch& hits) const;
};

HitBuffer traceView(const Scene& scene, const View& view);
/// Returns a buffer with only `instance` filled, in which paint replaces the surface that it lies on.
HitBuffer withPaint(const Scene& scene, const View& view, const HitBuffer& hits);

} // namespace rigsight
