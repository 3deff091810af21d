#pragma once

#include "core/render/frame_renderer.h"
#include "core/render/timeline.h"

namespace rigsight {

/// Both are in seconds. The middle of the middle row's exposure is the frame's own instant.
struct Shutter {
    double exposure = 0; ///< How long each row gathers light.
    double readout = 0;  ///< From the top row to the bottom one.
};

using ViewIn = std::function<View(const Placement&)>;

/// `renderLight` while things move: blurred over the exposure, and sheared by the readout.
Image<Colour> renderThrough(const Shutter& shutter, FrameRenderer& renderer, const Timeline& timeline,
                            const ViewIn& viewIn, const ShadingOptions& shading, float gain);

} // namespace rigsight
