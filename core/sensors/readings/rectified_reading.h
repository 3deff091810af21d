#pragma once

#include "core/optics/lens.h"
#include "core/sensors/reading.h"

namespace rigsight {

class Config;

/// Whether the camera has an R, a P, or a distortion that a ROS camera info can describe.
bool needsRectifying(const Lens& lens, const Config& config);

/// The image as `image_proc` gives it: resampled from the raw one for the calibration's R and P.
ImageReading rectified(const ImageReading& image, const Lens& lens, const Calibration& calibration);

} // namespace rigsight
