#pragma once

// Builders for the rows of the plugin table. Each row is one element that a plugin reads.

#include "core/gazebo/plugins/plugin_table.h"

namespace rigsight::plugin_rows {

using Rows = std::vector<PluginParam>;
Rows operator+(Rows first, const Rows& second);

/// `tag` is the element's path below the plugin; it is empty where the plugin's code fixes the value. `role`
/// is one of those in `plugin_roles.cpp`. `initial` is the default, as a file would spell it.
PluginParam setting(std::string tag, std::string role, std::string initial = "");
/// The name of a topic, by the role of its message.
PluginParam topic(std::string tag, const std::string& role, std::string initial = "");
/// Settings that no other plugin has. `tags` are separated by spaces.
Rows ownRows(const std::string& tags);

PluginParam required(PluginParam row);
/// The element may occur several times.
PluginParam repeated(PluginParam row);
/// Files often state the element, but the plugin never reads it.
PluginParam ignored(PluginParam row);
/// The element changes the camera info, but not the image.
PluginParam cameraInfoOnly(PluginParam row);
/// The element holds a radius, where the role is a diameter.
PluginParam asRadius(PluginParam row);

/// Adds the rows that every plugin of the generation has. A Gazebo Classic plugin's library is
/// `libgazebo_ros_NAME.so`, unless the caller then sets another.
PluginType pluginType(Generation generation, std::string name, std::string family, std::string title,
                      PluginHost host, const Rows& rows, std::string caveat = "");

std::vector<PluginType> ros1Plugins();
std::vector<PluginType> ros2Plugins();
std::vector<PluginType> vendorPlugins();
std::vector<PluginType> vehiclePlugins();
std::vector<PluginType> simSystems();

} // namespace rigsight::plugin_rows
