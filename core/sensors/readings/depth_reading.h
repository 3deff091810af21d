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

/// In metres, by the camera's clip and the depth's own together.
double nearestDepthOf(const Config& config);
double farthestDepthOf(const Config& config);

} // namespace rigsight
