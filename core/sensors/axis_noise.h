// SDF's noise for each axis of a vector: white noise, bias, drift and rounding.
#pragma once

#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// For the x, y and z below `holder`, such as `imu/angular_velocity`. `unit` is for the help.
std::vector<Param> axisNoiseParams(const std::string& holder, const std::string& title,
                                   const std::string& unit);

Vec3 withAxisNoise(const Capture& capture, const std::string& holder, Vec3 value);

} // namespace rigsight
