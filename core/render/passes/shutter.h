#pragma once

// Motion blur and rolling shutter.

#include "core/render/frame_renderer.h"
#include "core/render/shading/integrator.h"
#include "core/render/timeline.h"

namespace rigsight {

/// A camera's shutter timing. The frame's timestamp is the middle of the middle row's exposure.
struct Shutter {
    double exposure = 0; ///< The exposure time of each row, in seconds.
    double readout = 0;  ///< The delay from the top row to the bottom row, in seconds.
};

using ViewIn = std::function<View(const Placement&)>;

/// Estimates how many pixels the fastest visible point travels in `span` seconds around the scene's instant;
/// empty when nothing moves.
std::optional<double> travelInImage(const Scene& scene, const HitBuffer& hits, const Timeline& timeline,
                                    const ViewIn& viewIn, double span);

/// Renders linear RGB like `integrate`, with motion blur over the exposure and rolling-shutter skew
/// over the readout.
Radiance renderWithShutter(const Shutter& shutter, FrameRenderer& renderer, const Timeline& timeline,
                           const ViewIn& viewIn, const ShadingOptions& shading, float gain);

} // namespace rigsight
