#pragma once

// A thermal camera core's noise, and its display image after gain control and a palette.

#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> thermalDeviceParams();

/// Adds temporal noise (NETD), and fixed-pattern noise for each pixel and column.
void addThermalNoise(const Capture& capture, Image<float>& kelvin);

/// Returns the RGB image after gain and palette, or nothing if the gain is `none`. `kelvin` must be within
/// the sensor's limits.
std::optional<ImageReading> displayOf(const Config& config, const Image<float>& kelvin);

} // namespace rigsight
