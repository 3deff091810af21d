#pragma once

#include "core/render/hit_buffer.h"

namespace rigsight {

/// The view's picture in sRGB. With `antiAliased`, pixels on an edge get more rays.
Image<Rgb8> renderColour(const Scene& scene, const View& view, const HitBuffer& hits, bool antiAliased);

} // namespace rigsight
