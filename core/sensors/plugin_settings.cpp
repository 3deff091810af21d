#include "core/sensors/plugin_settings.h"

#include "core/base/numbers.h"
#include "core/model/sensor.h"
#include "core/sensors/sensor_kind.h"
#include "core/text/xml/element.h"

namespace rigsight {

const Element* pluginOf(const Sensor& sensor, std::string_view part) {
    if (sensor.element)
        for (const Element* plugin : sensor.element->childrenNamed("plugin"))
            if (plugin->attribute("filename").find(part) != std::string::npos)
                return plugin;
    return nullptr;
}

double numberIn(const Element* plugin, std::initializer_list<std::string_view> tags, double fallback) {
    for (const std::string_view tag : tags)
        if (const auto number = plugin ? parseNumber(plugin->childText(tag)) : std::nullopt)
            return *number;
    return fallback;
}

double pluginNoiseOf(const Capture& capture) {
    const Sensor& sensor = capture.sensor;
    const Target* imitated = capture.options.as;
    // Only ROS 1's plugins read the setting, and its two planar lasers do not.
    const bool ignored = imitated && (imitated->generation != Generation::Ros1 ||
                                      pluginOf(sensor, "ros_laser") || pluginOf(sensor, "ros_gpu_laser"));
    return capture.options.noise && !ignored ? statedPluginNoiseOf(sensor) : 0;
}

double statedPluginNoiseOf(const Sensor& sensor) {
    return std::max(0.0, numberIn(pluginOf(sensor), {"gaussianNoise", "gaussian_noise"}, 0));
}

std::pair<double, double> cutoffsOf(const Sensor& sensor, Generation generation) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    const Element* plugin = pluginOf(sensor);
    if (generation == Generation::Ros2)
        return {numberIn(plugin, {"min_depth"}, 0.4), numberIn(plugin, {"max_depth"}, endless)};
    return {numberIn(plugin, {"pointCloudCutoff"}, 0.4),
            pluginOf(sensor, "depth_camera") ? endless : numberIn(plugin, {"pointCloudCutoffMax"}, 5)};
}

std::pair<double, double> cutoffsOf(const Sensor& sensor) {
    if (!pluginOf(sensor))
        return {0, std::numeric_limits<double>::infinity()};
    return cutoffsOf(sensor, pluginOf(sensor, "gazebo_ros_camera") ? Generation::Ros2 : Generation::Ros1);
}

double publishedRateOf(const Sensor& sensor, double ownRate) {
    const Element* plugin = pluginOf(sensor);
    double throttle = numberIn(plugin, {"updateRate"}, 0);
    if (pluginOf(sensor, "ros_laser") || pluginOf(sensor, "ros_gpu_laser") || pluginOf(sensor, "ros_bumper"))
        throttle = 0;
    if (plugin && plugin->child("ros")) // no ROS 2 plugin throttles, even with leftover ROS 1 tags
        throttle = 0;
    else if (pluginOf(sensor, "ros_imu_sensor")) // only the ROS 1 version has a frameName, and needs one
        throttle = plugin->child("frameName") ? numberIn(plugin, {"updateRateHZ"}, 1) : 0;
    return throttle > 0 && (ownRate <= 0 || throttle < ownRate) ? throttle : ownRate;
}

} // namespace rigsight
