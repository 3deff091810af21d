#pragma once

#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Rigsight's own, then those of the user's sensor plugins.
const std::vector<SensorKind>& sensorKinds();
const Diagnostics& refusedPlugins();
/// The file of the plugin that brought a kind; empty for any other.
std::string libraryOfKind(const std::string& name);

/// A `<sensor>`'s type or, where that is `custom`, the one that it gives beside it.
const std::string& kindTypeOf(const Element& sensor);

/// The kind that a `type` attribute names; null when there is none.
const SensorKind* kindForType(std::string_view type, bool besideClassicPlugin);

/// For a sensor of no known kind, one with only the parameters that all sensors share.
const SensorKind& kindOf(const Sensor& sensor);

} // namespace rigsight
