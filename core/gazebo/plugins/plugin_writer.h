#pragma once

// Reads a plugin's values by role and writes a plugin from them, which ports it between generations.

#include "core/base/diagnostic.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/topics.h"
#include "core/text/span.h"

#include <set>

namespace rigsight {

struct Sensor;

/// By role. One that repeats keeps its order.
using RoleValues = std::multimap<std::string, std::string>;

/// Returns all the values that the plugin uses, defaults included, but not its topics.
RoleValues valuesOf(const Element& plugin, const PluginType& type);
void putRole(RoleValues& values, const std::string& role, std::string text);
/// Returns the role's first value, or an empty string.
std::string valueOf(const RoleValues& values, const std::string& role);

struct PluginDraft {
    std::string name;
    RoleValues values;
    TopicNames topics; ///< Topics not named here keep the type's default.
    std::string model;
    const Element* sensor = nullptr;
};
Element writePlugin(const PluginType& type, const PluginDraft& draft, const Target& target);

/// Warns of the settings that have an effect in the plugin but whose roles are not in `kept`. Returns the
/// source spans of the settings that are dropped.
std::vector<Span> noteLostSettings(const Element& plugin, const PluginType& type,
                                   const std::set<std::string>& kept, const Target& target,
                                   const SourceLocation& where, Diagnostics& notes);
std::set<std::string> rolesOf(const PluginType& type);

/// Whether the target can load the plugin at all.
bool loadsIn(const Target& target, const PluginSite& site, const World& world);

/// Returns the model plugin, if any, that publishes a sensor's readings to ROS: ROS 1's `imu`, an `ft_sensor`
/// or a RealSense.
std::optional<PluginSite> modelPluginOf(const World& world, const Sensor& sensor);

} // namespace rigsight
