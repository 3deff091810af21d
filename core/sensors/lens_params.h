#pragma once

// The rows and rules of a camera's table that choose its lens.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// The model and the field of view, in each way that it can be stated.
std::vector<Param> lensParams();
/// What shapes each model beyond that.
std::vector<Param> distortionParams();
std::vector<Param> intrinsicParams();

std::optional<Finding> checkAngle(const Config& config);
std::optional<Finding> checkFolds(const Config& config);
std::optional<Finding> checkIntrinsics(const Config& config);
std::optional<Finding> checkGazebosView(const Config& config);
std::optional<Finding> checkRectification(const Config& config);

} // namespace rigsight
