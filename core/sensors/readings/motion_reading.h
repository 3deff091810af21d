#pragma once

#include "core/sensors/kinematics.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Of the sensor's own frame, in the world.
Kinematics motionOf(const Capture& capture);

/// Those fields, after the time and the frame.
Reading recordOf(const Capture& capture, std::string name, RecordReading record);

} // namespace rigsight
