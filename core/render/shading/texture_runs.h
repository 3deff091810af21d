#pragma once

#include "core/render/assets/texture.h"
#include "core/render/raycast/ray_runs.h"

namespace rigsight {

/// Multiplies each colour of a run by what `Texture::sample` gives there, as linear light.
void multiplyByTexture(const Texture& texture, Run run, const PerRay<float>& u, const PerRay<float>& v,
                       const PerRay<float>& area, VectorPerRay& colour);

} // namespace rigsight
