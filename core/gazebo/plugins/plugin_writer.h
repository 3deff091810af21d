// Plugins written from what their parameters mean, and so carried from one generation to another.
#pragma once

#include "core/base/diagnostic.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/topics.h"
#include "core/text/span.h"

#include <set>

namespace rigsight {

struct Sensor;

/// By role. One that repeats keeps its order.
using RoleValues = std::multimap<std::string, std::string>;

/// All that the plugin works with, defaults included, but not its topics.
RoleValues valuesOf(const Element& plugin, const PluginType& type);
void putRole(RoleValues& values, const std::string& role, std::string text);
std::string valueOf(const RoleValues& values, const std::string& role);

struct PluginDraft {
    std::string name;
    RoleValues values;
    TopicNames topics; ///< Those not named here keep the type's default.
    std::string model;
    const Element* sensor = nullptr;
};
Element writePlugin(const PluginType& type, const PluginDraft& draft, const Target& target);

/// Warns of what the plugin states, to some effect, for roles that are not among the `kept`, and returns
/// where that is written.
std::vector<Span> noteLostSettings(const Element& plugin, const PluginType& type,
                                   const std::set<std::string>& kept, const Target& target,
                                   const SourceLocation& where, Diagnostics& notes);
std::set<std::string> rolesOf(const PluginType& type);

/// Whether the target can load it at all.
bool loadsIn(const Target& target, const PluginSite& site, const World& world);

/// The plugin of a model that gives a sensor's readings to ROS: ROS 1's `imu`, an `ft_sensor` or a RealSense.
std::optional<PluginSite> modelPluginOf(const World& world, const Sensor& sensor);

} // namespace rigsight
