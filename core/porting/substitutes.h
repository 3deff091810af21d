#pragma once

// Replaces a sensor that a target lacks with the nearest one that it has.

#include "core/sensors/sensor_kind.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// Returns copies of the sensor with a kind, settings and element that the target can run. If nothing need
/// change, that is one unchanged copy.
std::vector<Sensor> substitutesFor(const Sensor& sensor, const Target& target, Diagnostics& notes);

/// Returns the target's `type` name for a sensor that it can run.
std::string typeIn(const Target& target, const Sensor& sensor);

} // namespace rigsight
