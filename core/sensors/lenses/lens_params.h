#pragma once

// The rows of a camera's table that choose its lens.

#include "core/sensors/params/param.h"

namespace rigsight {

/// The model and the field of view, in each way that it can be stated.
std::vector<Param> lensParams();
/// What shapes each model beyond that.
std::vector<Param> distortionParams();
std::vector<Param> intrinsicParams();

} // namespace rigsight
