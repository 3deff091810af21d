#pragma once

// Reads the `drive` of a project's `motion` entry, which moves a model along a lane of the world's road.

#include "core/model/motion.h"

namespace rigsight {

struct World;
class Yaml;

/// Throws Failure if the world has no road, or if a value is invalid or does not fit the road.
LaneDrive readLaneDrive(const Yaml& value, const World& world);

} // namespace rigsight
