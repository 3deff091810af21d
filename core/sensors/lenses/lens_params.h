#pragma once

// The camera parameters that describe the lens.

#include "core/sensors/params/param.h"

namespace rigsight {

/// The lens model and the field of view, in each way that it can be stated.
std::vector<Param> lensParams();
/// Each lens model's own coefficients, the cutoff angle, and the R and P matrices.
std::vector<Param> distortionParams();
std::vector<Param> intrinsicParams();

} // namespace rigsight
