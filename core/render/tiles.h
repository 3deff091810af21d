#pragma once

#include "core/render/view.h"

namespace rigsight {

/// A square of pixels that one batch of rays covers, cut short at the image's right and lower edges.
struct Tile {
    static constexpr int side = 16;
    int left, top, width, height;
};

/// Calls `work` on all cores with each tile of the image.
void forEachTileOf(const Lens& lens, const std::function<void(const Tile&)>& work);

} // namespace rigsight
