#pragma once

// Converts ROS images, laser scans and point clouds to images for playback.

#include "core/sensors/reading.h"
#include "core/text/json.h"

namespace rigsight {

/// Converts a decoded `CompressedImage`, or an `Image` in colour, grey, Bayer, YUV 4:2:2 or depth encoding.
/// Throws Failure.
ImageReading imageOfMessage(const Json& image);

/// Draws a decoded `LaserScan` or `PointCloud2` from above, with the sensor at the centre, X pointing up, and
/// a range ring every 1 or 10 metres. Throws Failure.
ImageReading topViewOfMessage(const Json& message);

} // namespace rigsight
