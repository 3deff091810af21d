#pragma once

#include "core/model/sensor.h"

namespace rigsight {

struct World;

/// The joint that each link hangs from; `none` for a root.
std::vector<int> parentJointsOf(const World& world);

/// `link` and all that hang from it, each after its parent.
std::vector<int> linksBelow(const World& world, int link);

/// The top link of the device that a sensor is part of: a body on a fixed joint, with the bare frames of its
/// imagers. `none` for a sensor that sits straight on the robot's base or on one of its moving parts.
int deviceLinkOf(const World& world, const Sensor& sensor);

} // namespace rigsight
