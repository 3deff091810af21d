#pragma once

// Internal to `portSensor`: the state and steps that porting to Gazebo Sim and to Gazebo Classic share.

#include "core/gazebo/plugins/plugin_writer.h"
#include "core/model/sensor.h"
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

    void put(std::string_view path, std::string text) { putValue(element, pathOf(path), std::move(text)); }
    void drop(std::string_view path) { dropValue(element, pathOf(path)); }
    void warnOfCaveat(const std::string& message) { notes.warning(sensor.where, "export-caveat", message); }

    /// Reports the old plugin's settings whose roles are not in `kept`, and adds them to `lost`.
    void noteLostSettingsBut(const std::set<std::string>& kept) {
        std::ranges::move(noteLostSettings(*wiring.plugin, *wiring.type, kept, target, sensor.where, notes),
                          std::back_inserter(lost));
    }
};

/// Writes `wiring.frame` into the frame_id tags that the target reads, and removes the others.
void writeFrameId(SensorPort& port);

// In both functions below, `stem` is the base name for topics and plugins that have no name yet.

/// Returns the sensor's topics, under the ROS names that they had before.
std::vector<Topic> finishForGz(SensorPort& port, const std::string& stem);
void finishForClassic(SensorPort& port, const std::string& stem, bool samePlugin, PortedSensor& ported);

} // namespace rigsight
