#pragma once

#include "core/roads/road.h"

namespace rigsight {

/// Shares the paint out among the tiles that it touches. One tile is centred on the origin. Throws Failure
/// when their images would take too much memory.
void layTiles(Road& road, const Outlines& paint, int pixels);

} // namespace rigsight
