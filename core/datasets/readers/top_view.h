#pragma once

#include "core/sensors/reading.h"
#include "core/text/json.h"

namespace rigsight {

/// A `LaserScan` or a `PointCloud2` seen from above, with the sensor in the middle, X upwards, and a ring
/// every metre or every ten. Throws Failure.
ImageReading topViewOfMessage(const Json& message);

} // namespace rigsight
