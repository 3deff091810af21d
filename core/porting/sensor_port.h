#pragma once

// Inside `portSensor`: what the steps for Gazebo Sim and for Gazebo Classic share.

#include "core/porting/plugin_port.h"
#include "core/porting/sensor_writer.h"
#include "core/sensors/params/config.h"

namespace rigsight {

/// How the sensor reaches ROS now.
struct RosConnection {
    const Element* plugin = nullptr; ///< Its own or its model's, of Gazebo Classic.
    const PluginType* type = nullptr;
    TopicNames topics;
    std::string frame;
    bool hasDefaultNames = false; ///< The file names no topic, so `topics` are only for the bridge to give.
};

/// One `<sensor>` on its way to a target.
struct SensorPort {
    const World& world;
    const Sensor& sensor;
    const SensorKind& kind;
    Config config;
    const RosConnection& wiring;
    const Target& target;
    Porting porting;
    Diagnostics& notes;
    Element element; ///< The copy that each step changes.
    std::vector<Span> lost;
};

/// Writes the wiring's frame into the tags that the target reads, and drops the others.
void writeFrameId(SensorPort& port);

/// Writes a GPS's horizontal noise in the target's unit.
void convertGpsNoise(SensorPort& port);

// `stem` names topics and plugins that have no name yet.

/// Gives the topics, under the ROS names that they had before.
std::vector<Topic> finishForGz(SensorPort& port, const std::string& stem);
void finishForClassic(SensorPort& port, const std::string& stem, bool samePlugin, PortedSensor& ported);

} // namespace rigsight
