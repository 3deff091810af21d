#pragma once

// Converts ROS image messages to Rigsight's images.

#include "core/sensors/reading.h"
#include "core/text/json.h"

namespace rigsight {

/// Converts a decoded `sensor_msgs/Image` in colour, grey, Bayer, YUV 4:2:2 or depth encoding. Throws
/// Failure.
ImageReading imageOfMessage(const Json& image);

} // namespace rigsight
