// SDF's noise for a value, or for each axis of a vector: white noise, bias, drift and rounding.
#pragma once

#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// For the `<noise>` in `holder`.
std::vector<Param> valueNoiseParams(const std::string& holder, const std::string& group,
                                    const std::string& unit);
/// Values that share one `<noise>` differ by `component`.
double withValueNoise(const Capture& capture, const std::string& holder, double value,
                      std::string_view component = "");

/// For the x, y and z below `holder`, such as `imu/angular_velocity`. `unit` is for the help.
std::vector<Param> axisNoiseParams(const std::string& holder, const std::string& title,
                                   const std::string& unit);

Vec3 withAxisNoise(const Capture& capture, const std::string& holder, Vec3 value);

} // namespace rigsight
