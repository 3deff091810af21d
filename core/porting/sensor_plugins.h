#pragma once

// Chooses and configures the Gazebo Classic plugin that publishes a sensor's readings to ROS.

#include "core/gazebo/plugins/plugin_writer.h"

namespace rigsight {

/// Returns the plugin type for a sensor that has `type` in the target and is to keep `topics`, or null if
/// there is none.
const PluginType* pluginTypeFor(const Sensor& sensor, const std::string& type, const TopicNames& topics,
                                Generation generation);

/// Fills in the values that follow from the sensor's settings, and names any unnamed topics after `stem`.
void completePlugin(PluginDraft& draft, const PluginType& type, const Sensor& sensor,
                    const std::string& stem);

/// The values that make a camera plugin's camera info describe the image, by their role.
std::vector<std::pair<std::string, std::string>> lensValuesOf(const Sensor& sensor, Generation generation);

} // namespace rigsight
