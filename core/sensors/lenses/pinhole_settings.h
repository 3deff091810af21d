#pragma once

#include "core/model/sensor.h"

namespace rigsight {

/// What to lay over a camera's settings to make it a pinhole with the same focal lengths and centre, which is
/// the view that OpenCV's `undistort` gives. Empty for a camera that is one already, and for other sensors.
Settings pinholeSettingsFor(const Sensor& sensor);

} // namespace rigsight
