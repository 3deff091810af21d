#pragma once

// The table of known plugins: Gazebo Classic's ROS plugins, and the Gazebo Sim systems that replace them.

#include "core/sensors/params/param.h"

namespace rigsight {

struct Element;

enum class PluginHost { Sensor, Model, Link, Visual, World };

struct PluginParam {
    enum class Effect { Works, Ignored, InfoOnly };

    /// What the parameter means, by a name that is the same in every generation. A topic's role starts with
    /// `@`.
    std::string role;
    /// `param.key` is the path below the plugin; empty if the plugin's code fixes the value.
    Param param;
    std::string initial; ///< The default, as a file would spell it. In a topic, `{}` is the model's name.
    Effect effect = Effect::Works;
    bool required = false;
    bool repeats = false;
    double scale = 1; ///< The role's value is the written one times this.

    bool isTopic() const { return role.starts_with('@'); }
};

struct PluginType {
    Generation generation;
    std::string name;   ///< What follows `libgazebo_ros_`, or a system's class.
    std::string family; ///< A name shared by the plugins that do the same work.
    std::string title;
    PluginHost host;
    std::vector<PluginParam> params;
    std::string caveat;  ///< How the plugin differs from the others of its family.
    std::string library; ///< The file of a Gazebo Classic plugin.
    bool isForAnyRobot =
        true; ///< False for a part of one vendor's simulator, which Rigsight does not offer to add.

    /// These two return null if the type has no such parameter.
    const PluginParam* withRole(std::string_view role) const;
    const PluginParam* withKey(std::string_view key) const;
    /// Returns the value that the plugin states, or else the default. Empty if the type lacks that role.
    std::string valueIn(const Element& plugin, std::string_view role) const;
};

const std::vector<PluginType>& pluginTypes();
/// Returns null if the generation has no plugin of that name.
const PluginType* findPluginType(Generation generation, std::string_view name);

/// Returns the plugin's type, or null if it is not in the table. If ROS 1 and ROS 2 share a library's name,
/// the spelling of the parameters decides, and `usual` breaks a tie.
const PluginType* pluginTypeOf(const Element& plugin, Generation usual);

/// Returns the sensor types that a plugin can be attached to, separated by spaces; empty if it takes any.
std::string_view sensorTypesFor(const PluginType& type);

/// Returns advice on what to use if a generation has no plugin of that family, or an empty string.
std::string alternativeForFamily(std::string_view family);

} // namespace rigsight
