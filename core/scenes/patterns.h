#pragma once

// Random colours, materials and procedural textures for domain randomisation.

#include "core/base/random/rng.h"
#include "core/model/material.h"
#include "core/render/assets/texture.h"

namespace rigsight {

Material randomPaint(Rng& rng);

/// Returns a texture of mottling, grain, planks, tiles or speckles, in random colours.
std::shared_ptr<const Texture> randomPattern(Rng& rng);

} // namespace rigsight
