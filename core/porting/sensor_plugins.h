// The Gazebo Classic plugin that gives a sensor's readings to ROS.
#pragma once

#include "core/gazebo/plugins/plugin_writer.h"

namespace rigsight {

/// The type for a sensor that the target calls `type`, and that is to keep `topics`; null when there is none.
const PluginType* pluginTypeFor(const Sensor& sensor, const std::string& type, const TopicNames& topics,
                                Generation generation);

/// Fills in what follows from the sensor, and names the topics that have no name yet after `stem`.
void completePlugin(PluginDraft& draft, const PluginType& type, const Sensor& sensor,
                    const std::string& stem);

/// The values that make a camera plugin's camera info describe the image, by their role.
std::vector<std::pair<std::string, std::string>> lensValuesOf(const Sensor& sensor, Generation generation);

} // namespace rigsight
