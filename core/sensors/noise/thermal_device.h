#pragma once

// A thermal camera core's noise, and its display image after gain control and a palette.

#include "core/render/view.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> thermalDeviceParams();

/// Returns the temperatures that the detector feels, in kelvin, after the lens's blur and the detector's lag.
Image<float> senseTemperatures(const Capture& capture, const View& view);

/// Adds temporal noise, fixed-pattern noise and drift.
void addThermalNoise(const Capture& capture, Image<float>& kelvin);

/// Returns the RGB image after gain and palette, or nothing if the gain is `none`. `kelvin` must be within
/// the sensor's limits.
std::optional<ImageReading> displayOf(const Config& config, const Image<float>& kelvin);

} // namespace rigsight
