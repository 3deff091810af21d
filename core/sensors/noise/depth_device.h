#pragma once

// Error models of real depth cameras: stereo, Kinect and time of flight.

#include "core/base/image.h"
#include "core/render/view.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> depthDeviceParams();

/// Returns the standard deviation of depth, in metres, on a surface that faces the camera at that distance.
/// It includes the Gaussian noise and quantisation.
double depthDeviationAt(const Config& config, double metres);

/// Returns the `exact` depth image, in metres, with the errors of the sensor's device model. A pixel with no
/// reading is NaN.
Image<float> applyDepthDeviceModel(const Capture& capture, const View& view, Image<float> exact);

} // namespace rigsight
