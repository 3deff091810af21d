// A thermal core's errors, and the image that it makes for people.
#pragma once

#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> thermalDeviceParams();

void addThermalNoise(const Capture& capture, Image<float>& kelvin);

/// After gain and palette; empty when the sensor has no gain. `kelvin` is within the sensor's limits.
std::optional<ImageReading> displayOf(const Config& config, const Image<float>& kelvin);

} // namespace rigsight
