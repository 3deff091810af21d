#pragma once

#include "core/sensors/sensor_kind.h"

namespace rigsight {

const std::vector<SensorKind>& sensorKinds();

/// The kind that a `type` attribute names; null when there is none.
const SensorKind* kindForType(std::string_view type, bool besideClassicPlugin);

/// For a sensor of no known kind, one with only the parameters that all sensors share.
const SensorKind& kindOf(const Sensor& sensor);

} // namespace rigsight
