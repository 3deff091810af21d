#pragma once

// The rules of a camera's table that hold its lens's settings together.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::optional<Finding> checkAngle(const Config& config);
std::optional<Finding> checkFolds(const Config& config);
std::optional<Finding> checkIntrinsics(const Config& config);
std::optional<Finding> checkGazebosView(const Config& config);
std::optional<Finding> checkRectification(const Config& config);

} // namespace rigsight
