#pragma once

// Rules that check a camera's lens settings against each other. Each returns nothing if they are consistent.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::optional<Finding> checkAngle(const Config& config);
std::optional<Finding> checkFolds(const Config& config);
std::optional<Finding> checkIntrinsics(const Config& config);
std::optional<Finding> checkGazebosView(const Config& config);
std::optional<Finding> checkRectification(const Config& config);

} // namespace rigsight
