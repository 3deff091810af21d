#pragma once

#include "core/optics/lens.h"
#include <memory>

namespace rigsight {

/// The lens that a camera info describes. Throws Failure for a distortion model that is not known.
std::shared_ptr<const Lens> lensFor(Calibration calibration);

} // namespace rigsight
