#pragma once

#include "core/sensors/camera_view.h"

namespace rigsight {

/// Metres along the optical axis, within the sensor's limits and with its noise.
ImageReading depthOf(const Capture& capture, const View& view);

/// The points that a depth image stands for. `colours` may be null.
CloudReading cloudOf(const Image<float>& depth, const Lens& lens, SharedImage<Rgb8> colours);

/// The working range, as the parameters of Gazebo Classic's Kinect plugin.
std::vector<std::pair<std::string, std::string>> classicDepthParameters(const Config& config);

} // namespace rigsight
