#pragma once

// Walks the kinematic tree to find the links that form a sensor's physical device.

#include "core/model/sensor.h"

namespace rigsight {

struct World;

/// Returns the index of each link's parent joint, or `none` for a root link.
std::vector<int> parentJointsOf(const World& world);

/// Returns `link` and all its descendants, each after its parent.
std::vector<int> linksBelow(const World& world, int link);

/// Returns the top link of the device that a sensor is part of. A device is a body on a fixed joint, with the
/// empty frame links of its imagers. Returns `none` for a sensor that is directly on the robot's base or on a
/// moving part.
int deviceLinkOf(const World& world, const Sensor& sensor);

} // namespace rigsight
