#pragma once

// Internal to `portSensor`: the state and steps that porting to Gazebo Sim and to Gazebo Classic share.

#include "core/porting/plugin_port.h"
#include "core/porting/sensor_writer.h"
#include "core/sensors/params/config.h"

namespace rigsight {

/// How the sensor publishes to ROS before it is ported.
struct RosConnection {
    /// The Gazebo Classic plugin of the sensor or its model; null if there is none.
    const Element* plugin = nullptr;
    const PluginType* type = nullptr;
    TopicNames topics;
    std::string frame;
    bool hasDefaultNames = false; ///< The file names no topic, so `topics` are only for the bridge to give.
};

/// The state of one `<sensor>` while it is ported to a target.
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

/// Writes `wiring.frame` into the frame_id tags that the target reads, and removes the others.
void writeFrameId(SensorPort& port);

/// Writes a GPS's horizontal noise in the target's unit.
void convertGpsNoise(SensorPort& port);

// In both functions below, `stem` is the base name for topics and plugins that have no name yet.

/// Returns the sensor's topics, under the ROS names that they had before.
std::vector<Topic> finishForGz(SensorPort& port, const std::string& stem);
void finishForClassic(SensorPort& port, const std::string& stem, bool samePlugin, PortedSensor& ported);

} // namespace rigsight
