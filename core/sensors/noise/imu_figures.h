#pragma once

// An IMU's noise as Kalibr and Allan-variance analyses state it. Each figure is another way to state SDF's
// noise on all three axes, so Gazebo gets it too.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

std::vector<Param> imuFigureParams();

} // namespace rigsight
