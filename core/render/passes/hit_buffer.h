#pragma once

#include "core/base/image.h"
#include "core/render/view.h"

namespace rigsight {

class Scene;

/// What the ray through each pixel's centre met between the view's near and far limits.
struct HitBuffer {
    Image<float> depth; ///< In metres, as the lens defines depth; infinite for a miss, NaN where the lens
                        ///< lets no light in.
    Image<uint32_t> instance; ///< `noInstance` for a miss.
    Image<BarycentricHit> spot;
    /// Something stood nearer than the near limit. Images clip it away; depth cannot see past it.
    Image<bool> tooNear;

    void gather(const PixelBatch& pixels, HitBatch& hits) const;
};

HitBuffer traceView(const Scene& scene, const View& view);
/// Only the instances, with paint in the place of the surface that it lies on.
HitBuffer withPaint(const Scene& scene, const View& view, const HitBuffer& hits);

} // namespace rigsight
