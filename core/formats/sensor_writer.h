#pragma once

#include "core/sensors/sensor_kind.h"
#include "core/source/element_path.h"
#include "core/world/world.h"

namespace rigsight {

/// The names that tie an exported sensor to ROS.
struct SensorNames {
    std::string link;
    std::string opticalFrame; ///< Empty for a sensor with no lens.
    std::string topic;        ///< For Gazebo Sim.
    std::string joint;        ///< Empty for a sensor on a link.
};

/// Letters, digits and underscores, which ROS accepts in any name.
std::string rosNameFor(std::string_view name);
SensorNames namesFor(const World& world, const Sensor& sensor);

/// The frame that the sensor's own elements give its readings in Gazebo Sim; empty for none.
std::string stampedFrameOf(const Sensor& sensor);

/// The sensor's pose on its link, whatever frame the file measures it from.
Pose linkFromSensorOf(const Sensor& sensor);

/// Whether `writeSensor` knows the sensor's kind in that target.
bool canWrite(const Sensor& sensor, const Target& target);
std::string whyNotWritable(const Sensor& sensor, const Target& target);

/// The `<sensor>` element for a target, with its plugin and frame. Elements that Rigsight does not know
/// are carried over. What the target cannot express is reported in `notes`.
Element writeSensor(const Sensor& sensor, const SensorNames& names, const Target& target, Diagnostics& notes);

/// The ROS 1 plugin of a sensor with no lens.
Element classicPluginFor(const Sensor& sensor, const SensorNames& names);

/// The element to add for a step of a path that a sensor lacks.
Element elementForStep(const PathStep& step);

} // namespace rigsight
