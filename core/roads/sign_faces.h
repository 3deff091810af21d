#pragma once

// Vector images of traffic signs.

#include "core/model/vector_image.h"
#include "core/roads/road_classes.h"

namespace rigsight {

/// Returns the height of a sign's plate, in metres. The plate is as wide as the sign.
double plateHeightOf(const RoadClass& sign);

/// Returns the image of the plate's front, or of its blank back. Thread-safe.
const VectorImage& faceOf(const RoadClass& sign, bool back);
/// Returns the image's path relative to the world's folder. It includes a hash, so it changes when the image
/// does.
std::string faceFileOf(const RoadClass& sign, bool back);

} // namespace rigsight
