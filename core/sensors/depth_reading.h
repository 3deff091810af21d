#pragma once

#include "core/sensors/camera_view.h"

namespace rigsight {

struct DepthImages {
    ImageReading encoded;      ///< As the sensor gives it.
    SharedImage<float> metres; ///< The same values, for a cloud.
};

/// Metres along the optical axis, within the sensor's limits and with its noise.
DepthImages depthOf(const Capture& capture, const View& view);

/// The points that a depth image stands for. `colours` may be null.
CloudReading cloudOf(const Capture& capture, const View& view, const Image<float>& depth,
                     SharedImage<Rgb8> colours);

/// The working range, as the parameters of Gazebo Classic's Kinect plugin.
std::vector<std::pair<std::string, std::string>> classicDepthParameters(const Config& config);

} // namespace rigsight
