#pragma once

#include "core/render/hit_buffer.h"
#include "core/render/look.h"
#include "core/world/material.h"

namespace rigsight {

/// The view's picture in sRGB.
Image<Rgb8> renderColour(const Scene& scene, const View& view, const HitBuffer& hits, const Look& look);

/// The same in linear light times `gain`, neither clipped nor rounded.
Image<Colour> renderLight(const Scene& scene, const View& view, const HitBuffer& hits, const Look& look,
                          float gain);

} // namespace rigsight
