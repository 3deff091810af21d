#pragma once

#include "core/datasets/json.h"
#include "core/sensors/reading.h"

namespace rigsight {

/// Of a decoded `sensor_msgs/Image`: colour, grey, a Bayer mosaic, YUV 4:2:2 or depth. Throws Failure.
ImageReading pictureOfMessage(const Json& image);

} // namespace rigsight
