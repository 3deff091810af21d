#pragma once

// Produces a depth camera's depth image and point cloud.

#include "core/sensors/camera_view.h"

namespace rigsight {

struct DepthImages {
    ImageReading encoded;         ///< In the sensor's encoding: float metres or 16-bit millimetres.
    SharedImage<float> metres;    ///< The same values in float metres, for making a point cloud.
    std::vector<Reading> further; ///< The infrared images of a stereo matcher.
};

DepthImages encodedDepthOf(const Config& config, Image<float> metres);

/// Returns depth along the optical axis, within the sensor's limits and with its noise. In floats, too near
/// is -inf, too far is +inf and no reading is NaN. With 16-bit encoding all three are 0, and NaN in `metres`.
DepthImages depthOf(const Capture& capture, const View& view);

/// Back-projects a depth image in metres to points in the optical frame. A depth that is not finite gives a
/// NaN point.
Image<Vec3f> pointsOfDepth(const Lens& lens, const Image<float>& depth);
/// `colours` may be null.
CloudReading cloudOf(const Capture& capture, const View& view, const Image<float>& depth,
                     SharedImage<Rgb8> colours);

/// The limits of depth in metres: the tighter of the camera's clip planes and the depth camera's own.
double nearestDepthOf(const Config& config);
double farthestDepthOf(const Config& config);

} // namespace rigsight
