#pragma once

// Converts instance masks to and from run-length encodings and polygons.

#include "core/base/geometry.h"
#include "core/base/image.h"

#include <string>
#include <vector>

namespace rigsight {

/// Returns the run-length encoding of each instance number from 1 to `count`. Runs go column by column, and
/// alternate between pixels outside and inside the instance, starting outside.
std::vector<std::vector<int64_t>> runLengthsOf(const Image<uint16_t>& numbers, size_t count);

/// Convert run lengths to and from COCO's compressed RLE string.
std::string cocoRunString(const std::vector<int64_t>& runs);
std::vector<int64_t> runsOfCocoString(std::string_view text);

/// Returns one polygon along the edges of the pixels that equal `number` within `bounds`; empty if there are
/// none. Separate pieces and holes are joined to it by cuts of zero width.
std::vector<Vec2> outlineOf(const Image<uint16_t>& numbers, uint16_t number,
                            const Eigen::AlignedBox2d& bounds);

/// Calls `take` with the index of each pixel whose centre is inside the polygon. The polygon's integer
/// coordinates are pixel corners.
void fillPolygon(const std::vector<Vec2>& polygon, int width, int height,
                 const std::function<void(size_t)>& take);

} // namespace rigsight
