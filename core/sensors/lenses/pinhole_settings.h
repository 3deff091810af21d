#pragma once

// Settings that remove a camera's distortion.

#include "core/model/sensor.h"

namespace rigsight {

/// Returns the overrides that make a camera a pinhole with the same focal lengths and principal point, which
/// is the view that OpenCV's `undistort` gives. Empty for a camera that is a pinhole already, and for other
/// sensors.
Settings pinholeSettingsFor(const Sensor& sensor);

} // namespace rigsight
