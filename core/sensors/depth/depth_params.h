#pragma once

// The parameters of real depth cameras: stereo, structured light and time of flight.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> depthDeviceParams();

/// Whether the device triangulates, as stereo and structured light do.
bool measuresDisparity(const Config& config);

/// Returns the standard deviation of depth, in metres, on a surface that faces the camera at that distance.
/// It includes the Gaussian noise and quantisation.
double depthDeviationAt(const Config& config, double metres);

} // namespace rigsight
