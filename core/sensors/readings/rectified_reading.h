#pragma once

// Rectifies a camera's image, as ROS's `image_proc` does.

#include "core/optics/lens.h"
#include "core/sensors/reading.h"

namespace rigsight {

class Config;

/// Whether the camera has an R, a P, or a distortion that a ROS camera info can describe.
bool needsRectifying(const Lens& lens, const Config& config);

/// Resamples the raw image for the calibration's R and P. Float images are not supported.
ImageReading rectified(const ImageReading& image, const Lens& lens, const Calibration& calibration);

} // namespace rigsight
