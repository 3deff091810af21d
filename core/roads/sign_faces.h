#pragma once

#include "core/model/vector_image.h"
#include "core/roads/road_classes.h"

namespace rigsight {

/// Its plate is as wide as the sign, and this high in metres.
double plateHeightOf(const RoadClass& sign);

/// The plate from the front, or bare from behind.
const VectorImage& faceOf(const RoadClass& sign, bool back);
/// Its path from the world's folder, which changes when the image does.
std::string faceFileOf(const RoadClass& sign, bool back);

} // namespace rigsight
