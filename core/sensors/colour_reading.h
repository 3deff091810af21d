#pragma once

#include "core/sensors/camera_view.h"

namespace rigsight {

/// The view in colour, with the sensor's anti-aliasing where it has such a parameter and no noise.
SharedImage<Rgb8> cleanColourOf(const Capture& capture, const View& view);

/// The picture in the sensor's pixel format, with its noise.
ImageReading pictureOf(const Capture& capture, const View& view);

/// Everything that a plain camera gives.
std::vector<Reading> measureCamera(const Capture& capture);

} // namespace rigsight
