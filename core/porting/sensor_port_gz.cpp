// The steps of `portSensor` for Gazebo Sim: moving the plugin's settings into the sensor, and naming topics.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/model/world.h"
#include "core/porting/sensor_port.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/plugin_settings.h"
#include "core/sensors/readings/depth_reading.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Moves the plugin's noise into the sensor, unless the sensor has its own. Returns whether it did.
bool takeOverNoise(SensorPort& port) {
    const std::string deviation = valueOf(valuesOf(*port.wiring.plugin, *port.wiring.type), "noise");
    const bool lidar = port.kind.name == "gpu_lidar";
    if (parseNumber(deviation).value_or(0) <= 0 || (!lidar && port.kind.name != "imu") ||
        (lidar ? port.config.number("lidar/noise/stddev") > 0 : findElement(port.element, "imu") != nullptr))
        return false;
    std::vector<std::string> holders{"lidar/noise/"};
    if (!lidar)
        holders = {"imu/angular_velocity/x/noise/",    "imu/angular_velocity/y/noise/",
                   "imu/angular_velocity/z/noise/",    "imu/linear_acceleration/x/noise/",
                   "imu/linear_acceleration/y/noise/", "imu/linear_acceleration/z/noise/"};
    for (const std::string& holder : holders) {
        port.put(holder + (lidar ? "type" : "@type"), "gaussian");
        port.put(holder + "stddev", deviation);
    }
    return true;
}

/// Narrows the sensor's range to the plugin's cutoffs, where those are tighter.
void takeOverRange(SensorPort& port, const char* nearKey, const char* farKey) {
    const RoleValues values = valuesOf(*port.wiring.plugin, *port.wiring.type);
    if (const auto nearest = parseNumber(valueOf(values, "near"));
        nearest && *nearest > port.config.number(nearKey))
        port.put(nearKey, formatNumber(*nearest));
    if (const auto farthest = parseNumber(valueOf(values, "far"));
        farthest && *farthest < port.config.number(farKey))
        port.put(farKey, formatNumber(*farthest));
}

/// Moves the plugin's cutoffs, trigger and noise into the sensor, and reports the settings that are lost.
void takeOverPlugin(SensorPort& port) {
    if (port.kind.name == "rgbd_camera") {
        const auto [nearest, farthest] = cutoffsOf(port.sensor);
        if (nearest > nearestDepthOf(port.config) || farthest < farthestDepthOf(port.config)) {
            port.put("camera/depth_camera/clip/near",
                     formatNumber(std::max(nearest, nearestDepthOf(port.config))));
            port.put("camera/depth_camera/clip/far",
                     formatNumber(std::min(farthest, farthestDepthOf(port.config))));
        }
    }
    if (port.kind.name == "gpu_lidar")
        takeOverRange(port, "lidar/range/min", "lidar/range/max");
    else if (port.wiring.type->family == "realsense" && port.kind.name == "depth_camera")
        takeOverRange(port, "camera/clip/near", "camera/clip/far");
    if (port.sensor.isTriggered())
        port.put("camera/triggered", "true");
    const bool noiseKept = takeOverNoise(port);
    if (port.wiring.type->host != PluginHost::Sensor)
        return;
    std::set<std::string> kept{"camera", "frame",     "rate",   "near",
                               "far",    "triggered", "output", "auto_distortion"};
    if (noiseKept)
        kept.insert("noise");
    const Sensor& original = *port.world.findSensor(port.sensor.id);
    if (port.sensor.name != original.name || leftEyeOf(port.world, original)) // one camera of a stereo pair
        kept.insert("baseline");
    port.noteLostSettingsBut(kept);
    if (!port.wiring.type->caveat.empty())
        port.warnOfCaveat(port.wiring.type->caveat);
}

/// Names the Gazebo topics as close to the ROS names as Gazebo's patterns allow; the bridge maps the rest.
void nameGzTopics(SensorPort& port, const std::string& stem, const TopicNames& names) {
    std::string topic = port.kind.gz.topicLeaf.empty() ? stem : stem + "/" + port.kind.gz.topicLeaf;
    const GzTopic main = port.kind.gz.topics.empty() ? GzTopic{} : port.kind.gz.topics.front();
    if (names.contains(main.role)) {
        const std::string name = names.at(main.role).substr(1);
        topic = main.suffix.empty() ? name : name.substr(0, name.rfind('/'));
    } else if (names.contains("points")) {
        topic = names.at("points").substr(1) + "/scan";
    }
    if (port.kind.gz.topicKey != "topic")
        port.drop("topic");
    port.put(port.kind.gz.topicKey, topic);
    if (const TopicNames own = namesOf(topicsOf(port.world, port.sensor, port.element, port.target));
        port.kind.name == "camera" && names.contains("info") && own.at("info") != names.at("info") &&
        port.target.release > Release::Fortress)
        port.put("camera/camera_info_topic", names.at("info").substr(1));
}

} // namespace

std::vector<Topic> finishForGz(SensorPort& port, const std::string& stem) {
    TopicNames names = port.wiring.topics;
    for (const auto& [old, now] : {std::pair{"range", "scan"}, {"old_points", "points"}})
        if (names.contains(old)) {
            names[now] = names.at(old);
            port.warnOfCaveat(
                fmt::format("{} keeps its name but is now a {}{}", names[now], topicFor(now, "").type,
                            std::string_view(old) == "range" ? ", of the middle row of beams alone" : ""));
        }
    if (port.kind.name != "rgbd_camera" && port.kind.name != "depth_camera")
        names.erase("depth_info");
    // Only a ray sensor may scan backwards.
    for (const std::string sweep : {"lidar/scan/horizontal/", "lidar/scan/vertical/"})
        if (port.sensor.seesCollisions() &&
            port.config.number(sweep + "min_angle") > port.config.number(sweep + "max_angle")) {
            port.put(sweep + "min_angle", formatSetting(port.config.value(sweep + "max_angle")));
            port.put(sweep + "max_angle", formatSetting(port.config.value(sweep + "min_angle")));
            port.warnOfCaveat(
                "its angles ran backwards and are swapped, so the beams come in the other order");
        }
    if (port.wiring.type)
        takeOverPlugin(port);
    const bool unwired = textAt(port.element, port.kind.gz.topicKey).empty();
    if (port.wiring.type ||
        (unwired && (port.porting != Porting::Migration || generationOf(port.world) != Generation::Sim)))
        nameGzTopics(port, stem, port.wiring.hasDefaultNames ? TopicNames() : names);
    writeFrameId(port);
    const std::string stated = textAt(port.element, "camera/image/format");
    const bool known = std::ranges::count(splitWords("R8G8B8 L8 L16"), stated) > 0 ||
                       stated.find("_INT") != std::string::npos ||
                       stated.find("_FLOAT") != std::string::npos || stated.starts_with("BAYER_");
    if (!stated.empty() && !known && (stated != "B8G8R8" || port.config.has("camera/image/format"))) {
        port.put("camera/image/format", "R8G8B8");
        port.notes.add({stated == "B8G8R8" ? Severity::Warning : Severity::Note, "export-caveat",
                        port.sensor.where,
                        fmt::format("Gazebo Sim has no {} format; R8G8B8 takes its place", stated)});
    }
    // Topics that the old plugin lacked get the default ROS names, as in a bag.
    if (port.wiring.type && port.porting != Porting::Completion &&
        port.sensor.name == port.world.findSensor(port.sensor.id)->name)
        names.merge(defaultRosNamesOf(port.world, port.sensor));
    storeRosNames(port.world, port.sensor, port.element, port.target, names,
                  port.wiring.type || !textAt(port.element, std::string(rosNamesTag) + "/@points").empty());
    return topicsOf(port.world, port.sensor, port.element, port.target);
}

} // namespace rigsight
