#pragma once

// The names of ros2_control's plugins in each release of Gazebo: the model plugin, and the hardware plugin
// that the `<ros2_control>` block names.

#include "core/model/target.h"

namespace rigsight {

struct Element;

struct ControlPlugins {
    std::string_view library, className, hardware;
    Dialect dialect;
};

std::span<const ControlPlugins> controlPlugins();

/// Returns null for ROS 1, which has ros_control instead.
const ControlPlugins* controlPluginsFor(const Target& target);

/// The set that a `<plugin>` of a model or of a `<hardware>` belongs to; null for any other element.
const ControlPlugins* controlPluginsOf(const Element& plugin);

/// Whether the target can load these plugins. Fortress accepts both Ignition's names and Gazebo's.
bool loadsIn(const Target& target, const ControlPlugins& plugins);

} // namespace rigsight
