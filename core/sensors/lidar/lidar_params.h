#pragma once

// The parameters of a real lidar that SDF lacks: its scan pattern, its timing and its optics.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> lidarDeviceParams();

/// The rule that a beam table has an angle for each ring.
std::optional<Finding> checkBeamTable(const Config& config);

} // namespace rigsight
