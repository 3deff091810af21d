#pragma once

// Splits a road's markings into square ground textures.

#include "core/roads/road.h"

namespace rigsight {

/// Fills `road.tiles` with each tile that `paint` touches, and adds their images, of `pixels` a side, to
/// `road.images`. One cell of the grid is centred on the origin. Throws Failure if the images would take too
/// much memory.
void layTiles(Road& road, const Outlines& paint, int pixels);

} // namespace rigsight
