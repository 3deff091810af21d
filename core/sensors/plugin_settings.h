// What a sensor's Gazebo Classic plugin says.
#pragma once

#include "core/model/target.h"

#include <initializer_list>
#include <string_view>

namespace rigsight {

struct Element;
struct Sensor;

/// The sensor's `<plugin>` whose file name holds `part`; null when it has none.
const Element* pluginOf(const Sensor& sensor, std::string_view part = "gazebo_ros");

/// Whether it has hector's thermal plugin, which shows what is pure red as hot.
bool isHector(const Sensor& sensor);

/// The number in the first of `tags` that the plugin has. The plugin may be null.
double numberIn(const Element* plugin, std::initializer_list<std::string_view> tags, double fallback);

struct Capture;
/// The standard deviation of the noise that the sensor's plugin adds to each value; 0 for none.
double pluginNoiseOf(const Capture& capture);
/// The same as the file states it, whatever is imitated or turned off.
double statedPluginNoiseOf(const Sensor& sensor);

/// The nearest and farthest depth that a plugin of that generation lets through, in metres.
std::pair<double, double> cutoffsOf(const Sensor& sensor, Generation generation);
/// Those of the plugin that the sensor has; with none, all depths.
std::pair<double, double> cutoffsOf(const Sensor& sensor);

/// Readings each second that reach ROS: the sensor's own, or fewer where its plugin throttles them. 0 is
/// every step.
double publishedRateOf(const Sensor& sensor, double ownRate);

} // namespace rigsight
