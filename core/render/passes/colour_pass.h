#pragma once

// The colour pass, which is the fast integrator: it shades a view's hit buffer and anti-aliases its edges.

#include "core/model/material.h"
#include "core/render/passes/hit_buffer.h"
#include "core/render/shading/shading_options.h"

namespace rigsight {

/// Renders the view as 8-bit sRGB. `hits` must have been traced for the same scene and view.
Image<Rgb8> renderColour(const Scene& scene, const View& view, const HitBuffer& hits,
                         const ShadingOptions& shading);

/// Traces `hits` in the same pass, which is faster than `traceView` and then `renderColour`.
Image<Rgb8> traceAndRenderColour(const Scene& scene, const View& view, HitBuffer& hits,
                                 const ShadingOptions& shading);

/// Renders the view as linear RGB times `gain`, neither clipped nor quantised.
Image<Colour> renderLinearRgb(const Scene& scene, const View& view, const HitBuffer& hits,
                              const ShadingOptions& shading, float gain);

} // namespace rigsight
