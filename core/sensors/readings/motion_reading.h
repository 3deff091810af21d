#pragma once

// Helpers for sensors that measure motion and report a record of numbers.

#include "core/sensors/kinematics.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Returns the motion of the sensor frame in the world frame.
Kinematics motionOf(const Capture& capture);

/// Returns a reading of `record`'s fields, preceded by `time` and `frame_id`.
Reading recordOf(const Capture& capture, std::string name, RecordReading record);

} // namespace rigsight
