#pragma once

// The registry of sensor kinds, and look-up by SDF type.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Returns every sensor kind: the built-in ones, then those of the user's sensor plugins.
const std::vector<SensorKind>& sensorKinds();
/// A warning for each sensor plugin that could not be loaded.
const Diagnostics& refusedPlugins();
/// Returns the path of the plugin library that defines a kind, or an empty string if no plugin does.
std::string libraryOfKind(const std::string& name);

/// Returns a `<sensor>`'s `type` or, where that is `custom`, its `gz:type` or `ignition:type`.
const std::string& kindTypeOf(const Element& sensor);

/// Returns the kind that a `type` attribute names, or null if there is none.
const SensorKind* kindForType(std::string_view type, bool besideClassicPlugin);

/// Returns the sensor's kind. An unknown type gives a placeholder with only the parameters of all sensors.
const SensorKind& kindOf(const Sensor& sensor);

} // namespace rigsight
