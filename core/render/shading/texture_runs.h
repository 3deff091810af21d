#pragma once

// SIMD texture sampling for runs of rays.

#include "core/render/assets/texture.h"
#include "core/render/raycast/ray_runs.h"

namespace rigsight {

/// Multiplies each colour of a run by the texture's linear colour at (u, v), filtered as in
/// `Texture::sample`.
void multiplyByTexture(const Texture& texture, Run run, const PerRay<float>& u, const PerRay<float>& v,
                       const PerRay<float>& area, VectorPerRay& colour);

} // namespace rigsight
