#pragma once

// Random household things and furniture, built from primitives. Each stands upright with +Z up.

#include "core/scenes/variation.h"

namespace rigsight {

/// Returns colours from the surfaces of each of these models, for distractors that are to resemble them.
std::vector<std::pair<int, std::vector<Colour>>> palettesOf(const SceneRoles& roles,
                                                            const std::set<int>& models);

/// Returns a figure, a machine, a vessel or a package that is about `size` metres long. Its colours are from
/// `palette`, unless that is empty.
std::vector<Visual> randomDistractor(double size, std::span<const Colour> palette, Variation& frame,
                                     Rng& rng);

/// Stains and scratches the unprinted parts of a thing that is `size` metres long, and shifts their colours.
void addWear(std::vector<Visual>& parts, double size, Variation& frame, Rng& rng);

/// Returns a printed sheet or a cable, to lie flat under other things.
std::vector<Visual> randomLitter(double size, Variation& frame, Rng& rng);

/// Returns a table, a set of shelves or a cabinet that stands on Z = 0, and is at most `size` along each
/// axis.
std::vector<Visual> randomFurniture(double size, Variation& frame, Rng& rng);

/// Returns a printed material, with one print across `size` metres.
Material printedMaterial(double size, Variation& frame, Rng& rng);

/// Returns a box that fills these bounds.
Visual boxOver(const Bounds& bounds, const Material& material);

/// Returns points on the visuals, whose hull is close to theirs. They must be primitives.
std::vector<Vec3> cornersOf(const std::vector<Visual>& visuals);

} // namespace rigsight
