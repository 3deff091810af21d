#pragma once

#include "core/base/random/rng.h"
#include "core/model/material.h"
#include "core/render/assets/texture.h"

namespace rigsight {

/// Mostly the muted colours of real things, and sometimes a bright one.
Colour randomColour(Rng& rng);
Material randomPaint(Rng& rng);

/// Mottling, grain, planks, tiles or speckles, in random colours.
std::shared_ptr<const Texture> randomPattern(Rng& rng);

} // namespace rigsight
