// The nearest that a target has to a sensor that it lacks.
#pragma once

#include "core/sensors/sensor_kind.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// Copies of the sensor with the kind, settings and element that the target can run; one of itself where
/// nothing need change.
std::vector<Sensor> substitutesFor(const Sensor& sensor, const Target& target, Diagnostics& notes);

/// The type that the target calls a sensor that it can run.
std::string typeIn(const Target& target, const Sensor& sensor);

} // namespace rigsight
