#pragma once

#include "core/sensors/reading.h"
#include "core/text/json.h"

namespace rigsight {

/// Of a decoded `sensor_msgs/Image`: colour, grey, a Bayer mosaic, YUV 4:2:2 or depth. Throws Failure.
ImageReading imageOfMessage(const Json& image);

} // namespace rigsight
