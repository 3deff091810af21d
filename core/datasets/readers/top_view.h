#pragma once

// Draws ROS laser scans and point clouds from above.

#include "core/sensors/reading.h"
#include "core/text/json.h"

namespace rigsight {

/// Draws a decoded `LaserScan` or `PointCloud2` from above, with the sensor at the centre, X pointing up, and
/// a range ring every 1 or 10 metres. Throws Failure.
ImageReading topViewOfMessage(const Json& message);

} // namespace rigsight
