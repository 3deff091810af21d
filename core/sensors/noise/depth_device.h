#pragma once

// How real depth cameras go wrong.

#include "core/base/image.h"
#include "core/render/view.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> depthDeviceParams();

/// The standard deviation on a surface that faces the camera, with its Gaussian noise and rounding.
double depthDeviationAt(const Config& config, double metres);

/// `exact` as the sensor's kind of device would read it: with its errors, and NaN where it gets no reading.
Image<float> asDeviceReads(const Capture& capture, const View& view, Image<float> exact);

} // namespace rigsight
