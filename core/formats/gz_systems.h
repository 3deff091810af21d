#pragma once

// Gazebo Sim's system plugins, known by their class: `Label`, `ThermalSensor`.

#include "core/source/element.h"

namespace rigsight {

/// Whether `element` is a `<plugin>` of that class, in Gazebo's spelling or Ignition's.
bool isGzSystem(const Element& element, std::string_view systemClass);
const Element* findGzSystem(const Element& parent, std::string_view systemClass);

/// An empty `<plugin>` with the file and class names that load that system.
Element gzSystemElement(std::string_view systemClass);

/// The same with the names of Fortress and older.
Element ignitionSystemElement(std::string_view systemClass);

/// Whether `element` is a `<plugin>` for Gazebo Classic's ROS packages.
bool isClassicPlugin(const Element& element);

} // namespace rigsight
