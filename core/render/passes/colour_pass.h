#pragma once

#include "core/model/material.h"
#include "core/render/passes/hit_buffer.h"
#include "core/render/shading/shading_options.h"

namespace rigsight {

/// The view's image in sRGB.
Image<Rgb8> renderColour(const Scene& scene, const View& view, const HitBuffer& hits,
                         const ShadingOptions& shading);

/// The same in linear light times `gain`, neither clipped nor rounded.
Image<Colour> renderLight(const Scene& scene, const View& view, const HitBuffer& hits,
                          const ShadingOptions& shading, float gain);

} // namespace rigsight
