#pragma once

// Creates the right kind of Lens for a calibration.

#include "core/optics/lens.h"
#include <memory>

namespace rigsight {

/// Returns the lens that a CameraInfo describes. Throws Failure for an unknown distortion model.
std::shared_ptr<const Lens> lensFor(Calibration calibration);

} // namespace rigsight
