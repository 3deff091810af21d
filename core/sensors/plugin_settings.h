// What a sensor's Gazebo Classic plugin says.
#pragma once

#include <initializer_list>
#include <string_view>

namespace rigsight {

struct Element;
struct Sensor;

/// The sensor's `<plugin>` whose file name holds `part`; null when it has none.
const Element* pluginOf(const Sensor& sensor, std::string_view part = "gazebo_ros");

/// The number in the first of `tags` that the plugin has. The plugin may be null.
double numberIn(const Element* plugin, std::initializer_list<std::string_view> tags, double fallback);

} // namespace rigsight
