#include "core/porting/sensor_plugins.h"

#include "core/base/numbers.h"
#include "core/io/model_frames.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/readings/depth_reading.h"
#include "core/text/xml/element.h"

namespace rigsight {
namespace {

/// Returns the role of the message that a lidar publishes: `range`, `points` or `scan`.
std::string laserRoleOf(const Sensor& sensor, const TopicNames& topics) {
    if (topics.contains("range"))
        return "range";
    const bool rings = Config(kindOf(sensor), sensor.settings).number("lidar/scan/vertical/samples") > 1;
    return topics.contains("old_points") || (topics.contains("points") && !topics.contains("scan")) ||
                   (rings && topics.size() != 1)
               ? "points"
               : "scan";
}

void completeLaser(PluginDraft& draft, const PluginType& type, const Sensor& sensor,
                   const std::string& stem) {
    const std::string role = laserRoleOf(sensor, draft.topics);
    std::string name = draft.topics.empty() ? "/" + stem : draft.topics.begin()->second;
    if (draft.topics.contains(role))
        name = draft.topics.at(role);
    draft.topics = {{role, name}, {"old_points", name}, {"scan", name}};
    const std::map<std::string, std::string> outputs{
        {"range", "Range"}, {"points", "PointCloud2"}, {"scan", "LaserScan"}};
    putRole(draft.values, "output", "sensor_msgs/" + outputs.at(role));
    const Config config(kindOf(sensor), sensor.settings);
    if (type.name == "range")
        putRole(draft.values, "fov",
                formatNumber(config.number("lidar/scan/horizontal/max_angle") -
                                 config.number("lidar/scan/horizontal/min_angle"),
                             6));
}

void completeCamera(PluginDraft& draft, const PluginType& type, const Sensor& sensor,
                    const std::string& stem) {
    const Config config(kindOf(sensor), sensor.settings);
    // The substitute for a segmentation or bounding-box camera publishes colour, which must not go to the
    // label or box topics.
    std::erase_if(draft.topics, [](const auto& topic) {
        return topic.first == "labels" || topic.first.ends_with("boxes");
    });
    if (!draft.values.contains("camera")) {
        const std::string any = draft.topics.empty() ? "" : draft.topics.begin()->second;
        const size_t end = any.find('/', 1);
        putRole(draft.values, "camera", end == std::string::npos ? stem : any.substr(1, end - 1));
    }
    if (config.has("camera/depth/encoding") && !draft.values.contains("near")) {
        // By default the plugin reads only from 0.4 m, and with ROS 1 only to 5 m, whatever the clip planes
        // are.
        putRole(draft.values, "near", formatNumber(nearestDepthOf(config)));
        if (type.generation == Generation::Ros1)
            draft.topics.emplace("points", "/" + valueOf(draft.values, "camera") + "/depth/points");
    }
    if (config.has("camera/depth/encoding") && !draft.values.contains("far"))
        putRole(draft.values, "far", formatNumber(farthestDepthOf(config)));
    if (!config.has("camera/depth/encoding"))
        draft.values.erase("near");
    else if (config.text("camera/depth/encoding") == "16UC1")
        putRole(draft.values, "millimetres", "true");
    if (sensor.isTriggered())
        putRole(draft.values, "triggered", "true");
    if (sensor.element->child("camera") && sensor.element->child("camera")->child("distortion"))
        putRole(draft.values, "auto_distortion", "true");
}

} // namespace

const PluginType* pluginTypeFor(const Sensor& sensor, const std::string& type, const TopicNames& topics,
                                Generation generation) {
    const ClassicForm& form = kindOf(sensor).classic;
    if (generation == Generation::Ros2)
        return findPluginType(generation, form.ros2);
    if (type == "ray") {
        // The block laser has only the old PointCloud message. Velodyne's plugin gives a PointCloud2, as bags
        // do.
        const std::map<std::string, std::string> byRole{
            {"range", "range"},
            {"points", topics.contains("old_points") ? "block_laser" : "velodyne_laser"},
            {"scan", "laser"}};
        return findPluginType(generation, byRole.at(laserRoleOf(sensor, topics)));
    }
    const PluginType* triggered =
        sensor.isTriggered() ? findPluginType(generation, "triggered_" + form.ros1) : nullptr;
    return triggered ? triggered : findPluginType(generation, form.ros1);
}

void completePlugin(PluginDraft& draft, const PluginType& type, const Sensor& sensor,
                    const std::string& stem) {
    draft.values.erase("rate"); // the sensor's update_rate sets the rate
    const double rate = Config(kindOf(sensor), sensor.settings).number("update_rate");
    if (type.family == "camera")
        return completeCamera(draft, type, sensor, stem);
    if (type.family == "laser")
        return completeLaser(draft, type, sensor, stem);
    if (type.family == "ft_sensor" || type.family == "imu_sensor") // the IMU's default is 1 Hz
        putRole(draft.values, "rate", formatNumber(rate > 0 || type.family == "ft_sensor" ? rate : 1000));
    draft.topics.emplace(kindOf(sensor).gz.topics.front().role, "/" + stem);
}

std::vector<std::pair<std::string, std::string>> lensValuesOf(const Sensor& sensor, Generation generation) {
    // By default the plugin reports a principal point one pixel off, and it never reads <intrinsics>.
    const Config config(kindOf(sensor), sensor.settings);
    const Calibration calibration = lensOf(config)->calibration();
    std::vector<std::pair<std::string, std::string>> values{
        {"cx", formatNumber(calibration.cx)},
        {"cy", formatNumber(calibration.cy)},
        {"focal",
         config.stated("camera/lens/intrinsics/fx") ? formatNumber(calibration.fx) : "0"}}; // 0 is automatic
    for (const std::string name : {"k1", "k2", "k3", "p1", "p2"})
        if (generation == Generation::Ros1)
            values.emplace_back(name, formatNumber(config.number("camera/distortion/" + name)));
    if (sensor.repeats == 2 && generation == Generation::Ros1)
        values.emplace_back(
            "baseline",
            formatNumber(
                -(linkFromSensorOf(sensor).inverse() * linkFromSensorOf(sensor, 1)).translation().y(), 6));
    return values;
}

} // namespace rigsight
