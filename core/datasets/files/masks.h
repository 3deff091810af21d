#pragma once

// Masks as run lengths and as polygons.

#include "core/base/geometry.h"
#include "core/base/image.h"

#include <string>
#include <vector>

namespace rigsight {

/// For each of the numbers from 1 to `count`, the lengths of the runs of pixels without and with it in turn,
/// column by column.
std::vector<std::vector<int64_t>> runLengthsOf(const Image<uint16_t>& numbers, size_t count);

/// COCO's short form of run lengths, and back.
std::string cocoRunString(const std::vector<int64_t>& runs);
std::vector<int64_t> runsOfCocoString(std::string_view text);

/// One polygon along the edges of the pixels that hold `number`. Pieces and holes are joined to it by cuts of
/// no width.
std::vector<Vec2> outlineOf(const Image<uint16_t>& numbers, uint16_t number,
                            const Eigen::AlignedBox2d& bounds);

/// Calls `take` with the index of each pixel whose centre is inside the polygon, which is in pixel edges.
void fillPolygon(const std::vector<Vec2>& polygon, int width, int height,
                 const std::function<void(size_t)>& take);

} // namespace rigsight
