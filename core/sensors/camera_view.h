#pragma once

#include "core/render/view.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"
#include "core/world/placement.h"

namespace rigsight {

/// Whether the kind looks through a lens, so that the functions below apply.
bool hasLens(const SensorKind& kind);

std::shared_ptr<const Lens> lensOf(const Config& config);
Pose worldFromSensorOf(const Sensor& sensor, const Config& config, const Placement& placement);
View viewOf(const Sensor& sensor, const Config& config, const Placement& placement);
View viewOf(const Capture& capture);

/// Size, K, P, R and D as ROS has them, with the first pixel's centre at (0, 0).
Reading cameraInfoOf(const Capture& capture, const View& view);

} // namespace rigsight
