#pragma once

// Reads the `drive` of a project's `motion` entry, which moves a model along a lane of the world's road.

#include "core/model/kinematics/motion.h"

namespace rigsight {

class Assets;
struct World;
class Yaml;

/// Throws Failure if the world has no road, or if a value is invalid or does not fit the road.
LaneDrive readLaneDrive(const Yaml& value, const World& world);

/// Raises each model that drives along a lane with no stated height, so that no part of it is below the road.
void standOnRoad(World& world, const Assets& assets);

} // namespace rigsight
