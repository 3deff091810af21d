#pragma once

// Reads the settings of a sensor's Gazebo Classic plugin that affect its readings.

#include "core/model/target.h"

#include <initializer_list>
#include <string_view>

namespace rigsight {

struct Element;
struct Sensor;

/// Returns the sensor's `<plugin>` whose file name contains `part`, or null if it has none.
const Element* pluginOf(const Sensor& sensor, std::string_view part = "gazebo_ros");

/// Returns the number in the first of `tags` that the plugin has, or else `fallback`. `plugin` may be null.
double numberIn(const Element* plugin, std::initializer_list<std::string_view> tags, double fallback);

struct Capture;
/// The standard deviation of the noise that the sensor's plugin adds to each value; 0 for none.
double pluginNoiseOf(const Capture& capture);
/// The plugin's noise as the file states it, even if noise is off or the imitated target ignores it.
double statedPluginNoiseOf(const Sensor& sensor);

/// The nearest and farthest depth that a plugin of that generation lets through, in metres.
std::pair<double, double> cutoffsOf(const Sensor& sensor, Generation generation);
/// The depth cutoffs of the sensor's own plugin, in metres; 0 and infinity if it has no plugin.
std::pair<double, double> cutoffsOf(const Sensor& sensor);

/// The rate, in Hz, at which readings reach ROS: `ownRate`, or less if the plugin throttles them. 0 means
/// every simulation step.
double publishedRateOf(const Sensor& sensor, double ownRate);

} // namespace rigsight
