// The ROS plugins of Gazebo Classic, and the systems of Gazebo Sim that do their work.
#pragma once

#include "core/sensors/params/param.h"

namespace rigsight {

struct Element;

enum class PluginHost { Sensor, Model, Link, Visual, World };

struct PluginParam {
    enum class Effect { Works, Ignored, InfoOnly };

    /// What it means, by a name that is the same in every generation. A topic's starts with `@`.
    std::string role;
    Param param;         ///< Its key is the path below the plugin; empty for a topic whose name is fixed.
    std::string initial; ///< As a file would spell it. In a topic, `{}` is the model's name.
    Effect effect = Effect::Works;
    bool required = false;
    bool repeats = false;
    double scale = 1; ///< The role's value is the written one times this.

    bool isTopic() const { return role.starts_with('@'); }
};

struct PluginType {
    Generation generation;
    std::string name;   ///< What follows `libgazebo_ros_`, or a system's class.
    std::string family; ///< Shared by those that do the same work.
    std::string title;
    PluginHost host;
    std::vector<PluginParam> params;
    std::string caveat;  ///< How it differs from the others of its family.
    std::string library; ///< The file of a Gazebo Classic plugin.
    bool isForAnyRobot =
        true; ///< False for a part of one vendor's simulator, which the library does not offer.

    const PluginParam* withRole(std::string_view role) const;
    const PluginParam* withKey(std::string_view key) const;
    /// The value that the plugin states or else works with; empty for a role that it lacks.
    std::string valueIn(const Element& plugin, std::string_view role) const;
};

const std::vector<PluginType>& pluginTypes();
const PluginType* findPluginType(Generation generation, std::string_view name);

/// Null for one that is not in the table. Where ROS 1 and ROS 2 share a library's name, the spelling of the
/// parameters decides, and with none of those, `usual`.
const PluginType* pluginTypeOf(const Element& plugin, Generation usual);

/// The types of sensor that a plugin can be attached to, between spaces; empty for one that takes any.
std::string_view sensorTypesFor(const PluginType& type);

/// What to use where a generation has no plugin of that family.
std::string nearestTo(std::string_view family);

} // namespace rigsight
