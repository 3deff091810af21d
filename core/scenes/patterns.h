#pragma once

// Random colours, materials and procedural textures for domain randomisation.

#include "core/base/random/rng.h"
#include "core/model/material.h"
#include "core/render/assets/texture.h"

namespace rigsight {

/// Returns a linear colour: mostly muted, like those of real objects, and sometimes saturated.
Colour randomColour(Rng& rng);
/// Returns a factor within `brightness`, times one within `channels` for each channel. Both are uniform in
/// their logarithms.
Colour randomTint(std::pair<double, double> brightness, std::pair<double, double> channels, Rng& rng);
Material randomPaint(Rng& rng);
/// Returns a random look of `steel`, `aluminium` or `plastic`, or with `paint` any colour. `mixed` is any of
/// those.
Material randomMaterial(std::string_view name, bool isForPhoto, Rng& rng);

/// The linear level of clean paint in the textures of `someWear`, which leaves room for brighter specks.
constexpr float unwornLevel = 0.35F;
/// Returns one of a few grey textures of stains, scratches and specks, to multiply a colour by.
std::shared_ptr<const Texture> someWear(Rng& rng);

/// Returns a texture of mottling, grain, planks, tiles or speckles, in random colours.
std::shared_ptr<const Texture> randomPattern(Rng& rng);

} // namespace rigsight
