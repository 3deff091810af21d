#include "core/gazebo/plugins/plugin_sensors.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/model/world.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

#include <cmath>
#include <regex>

namespace rigsight {
namespace {

/// hector takes one number for all three axes, or three.
Vec3 deviationsIn(const PluginSite& site, std::string_view role) {
    std::vector<double> numbers =
        parseNumbers(site.type->valueIn(*site.element, role)).value_or(std::vector<double>());
    numbers.resize(3, numbers.size() == 1 ? numbers.front() : 0);
    return Vec3(numbers.data());
}

void putNoise(Element& sensor, const std::string& holder, double deviation) {
    if (deviation <= 0)
        return;
    putValue(sensor, pathOf(holder + "/noise/@type"), "gaussian");
    putValue(sensor, pathOf(holder + "/noise/stddev"), formatNumber(deviation, 6));
}

void putAxisNoise(Element& sensor, const std::string& holder, const Vec3& deviations) {
    for (int axis = 0; axis < 3; ++axis)
        putNoise(sensor, fmt::format("{}/{}", holder, "xyz"[axis]), deviations[axis]);
}

/// For an IMU plugin that states its noise as densities. `instrument` is `gyro` or `accel`.
void putNoiseFromDensities(Element& sensor, const std::string& holder, const PluginSite& site,
                           const std::string& instrument) {
    const auto number = [&](const std::string& role) {
        return parseNumber(site.type->valueIn(*site.element, role)).value_or(0);
    };
    // With no rate, the plugin measures at each physics step, which is 1 ms by default.
    const double rate = number("rate") > 0 ? number("rate") : 1000;
    for (const char axis : {'x', 'y', 'z'}) {
        const std::string noise = fmt::format("{}/{}/noise/", holder, axis);
        putValue(sensor, pathOf(noise + "@type"), "gaussian");
        for (const auto& [tag, value] :
             {std::pair{"stddev", number(instrument + "_density") * std::sqrt(rate)},
              {"bias_stddev", number(instrument + "_bias")},
              {"dynamic_bias_stddev", number(instrument + "_walk")},
              {"dynamic_bias_correlation_time", number(instrument + "_time")}})
            putValue(sensor, pathOf(noise + tag), formatNumber(value, 6));
    }
}

} // namespace

int linkReadBy(const World& world, const PluginSite& site) {
    const std::string name = site.type->valueIn(*site.element, "body");
    const auto link = std::ranges::find_if(world.links, [&](const Link& each) {
        return each.model == site.model &&
               (name.empty() ? each.lumpedInto == none && each.name != "world" : each.name == name);
    });
    return link == world.links.end() ? none : static_cast<int>(link - world.links.begin());
}

void addPluginNoise(Element& sensor, const PluginSite& site, const std::string& gpsTag,
                    double metresPerUnit) {
    const Vec3 common = deviationsIn(site, site.type->withRole("axis_noise") ? "axis_noise" : "noise");
    if (site.type->withRole("gyro_density")) {
        putNoiseFromDensities(sensor, "imu/angular_velocity", site, "gyro");
        putNoiseFromDensities(sensor, "imu/linear_acceleration", site, "accel");
    } else if (site.type->family == "imu") {
        putAxisNoise(sensor, "imu/angular_velocity",
                     common.isZero() ? deviationsIn(site, "gyro_noise") : common);
        putAxisNoise(sensor, "imu/linear_acceleration",
                     common.isZero() ? deviationsIn(site, "accel_noise") : common);
    } else if (site.type->family == "magnetometer") {
        putAxisNoise(sensor, "magnetometer", common);
    } else if (site.type->family == "gps") {
        const Vec3 velocity = deviationsIn(site, "velocity_noise");
        putNoise(sensor, gpsTag + "/position_sensing/horizontal",
                 common.head<2>().maxCoeff() / metresPerUnit);
        putNoise(sensor, gpsTag + "/position_sensing/vertical", common.z());
        putNoise(sensor, gpsTag + "/velocity_sensing/horizontal", velocity.head<2>().maxCoeff());
        putNoise(sensor, gpsTag + "/velocity_sensing/vertical", velocity.z());
    }
}

Georeference georeferenceOfHectorGps(const Element& plugin, const Georeference& ofWorld) {
    const std::string usesWorld = toLower(plugin.childText("useWorldSphericalCoordinates"));
    const Georeference usual =
        usesWorld == "true" || usesWorld == "1" ? ofWorld : Georeference{49.9 * degree, 8.9 * degree, pi / 2};
    const auto stated = [&](const std::string& tag, double otherwise, double most) {
        const double value = parseNumber(plugin.childText("reference" + tag)).value_or(otherwise);
        return std::abs(value) <= most ? value : otherwise;
    };
    // hector's heading is that of X, clockwise from north. SDF's is counter-clockwise from east.
    return {stated("Latitude", usual.latitude / degree, 90) * degree,
            stated("Longitude", usual.longitude / degree, 360) * degree,
            (90 - stated("Heading", 90 - usual.heading / degree, 720)) * degree,
            stated("Altitude", usual.elevation, 1e7)};
}

Georeference sharedGpsOriginOf(const World& world) {
    if (const Element* around = worldElementOf(world); !around || !around->child("spherical_coordinates"))
        for (const Sensor& sensor : world.sensors)
            if (sensor.gpsOrigin)
                return *sensor.gpsOrigin;
    return world.environment.georeference;
}

std::string sensorTypeForFamily(std::string_view family) {
    const std::map<std::string_view, std::string> types{
        {"imu", "imu"}, {"gps", "navsat"}, {"magnetometer", "magnetometer"}};
    return types.contains(family) ? types.at(family) : "";
}

bool looksLikeSensor(const Element& plugin) {
    constexpr std::string_view sensorWords =
        "airspeed altimeter baro barometer bumper camera cliff compass contact depth dvl encoder flow gnss "
        "gps groundtruth imu laser lidar mag magnetic magnetometer navsat odom odometry opticalflow pressure "
        "radar range sensor sensors sonar thermal uwb vision";
    constexpr std::string_view actuatorWords = "control controller drive gimbal manager motor servo thruster";
    // Libraries are named in snake_case or in CamelCase.
    static const std::regex wordStart("([a-z])([A-Z])|^lib|[._-]");
    const std::string name = toLower(std::regex_replace(libraryOf(plugin), wordStart, "$1 $2"));
    const auto remapsOutput = [](const Element& rule) { return rule.value.text.starts_with("~/out:="); };
    const Element* ros = plugin.child("ros");
    const auto nameHasOneOf = [&](std::string_view words) {
        return std::ranges::any_of(splitWords(words), [&](std::string_view word) {
            return std::ranges::count(splitWords(name), word) > 0;
        });
    };
    return (nameHasOneOf(sensorWords) && !nameHasOneOf(actuatorWords)) || plugin.child("sensor_topic") ||
           (ros && std::ranges::any_of(ros->children, remapsOutput));
}

std::optional<RealSenseStream> realSenseStreamOf(const PluginSite& site, const Sensor& sensor) {
    const Element& plugin = *site.element;
    const std::string& prefix = plugin.childText("prefix");
    const std::map<std::string, std::string> streams{{prefix + "color", "color"},
                                                     {prefix + "depth", "depth"},
                                                     {prefix + "ired1", "infrared1"},
                                                     {prefix + "ired2", "infrared2"}};
    const auto stream = streams.find(sensor.name);
    if (stream == streams.end())
        return std::nullopt;
    // With ROS 1 the plugin's name is the namespace of its topics.
    const auto resolved = [&](const std::string& topic) {
        return absoluteTopic(topic.starts_with('/') || site.type->generation == Generation::Ros2
                                 ? topic
                                 : plugin.attribute("name") + "/" + topic);
    };
    const std::string& stated = plugin.childText(stream->second + "TopicName");
    const std::string image = resolved(stated.empty() ? stream->second + "/image_raw" : stated);
    RealSenseStream found{{{stream->second == "depth" ? "depth" : "image", image},
                           {"info", image.substr(0, image.rfind('/')) + "/camera_info"}},
                          plugin.childText(stream->second + "OpticalframeName")};
    if (stream->second == "depth" && parseBool(plugin.childText("pointCloud")).value_or(false))
        found.topics["points"] = resolved(plugin.childText("pointCloudTopicName"));
    return found;
}

} // namespace rigsight
