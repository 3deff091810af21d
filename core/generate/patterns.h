#pragma once

#include "core/base/dice.h"
#include "core/render/texture.h"
#include "core/world/material.h"

namespace rigsight {

/// Mostly the muted colours of real things, and sometimes a bright one.
Colour randomColour(Dice& dice);
Material randomPaint(Dice& dice);

/// Mottling, grain, planks, tiles or speckles, in random colours.
std::shared_ptr<const Texture> randomPattern(Dice& dice);

} // namespace rigsight
