#pragma once

// SDF's noise model for a scalar, or for each axis of a vector: white noise, bias, drift and quantisation.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Returns the parameters of the `<noise>` in the element `holder`. `unit` appears only in the help text.
std::vector<Param> valueNoiseParams(const std::string& holder, const std::string& group,
                                    const std::string& unit);
/// Returns `value` with the noise of `holder`. Values that share one `<noise>` get independent draws if their
/// `component` differs.
double withValueNoise(const Capture& capture, const std::string& holder, double value,
                      std::string_view component = "");

/// Returns the noise parameters of the x, y and z below `holder`, such as `imu/angular_velocity`. `unit`
/// appears only in the help text.
std::vector<Param> axisNoiseParams(const std::string& holder, const std::string& title,
                                   const std::string& unit);

Vec3 withAxisNoise(const Capture& capture, const std::string& holder, Vec3 value);

} // namespace rigsight
