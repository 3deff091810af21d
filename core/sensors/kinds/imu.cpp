// The IMU: orientation in a reference frame, and angular velocity and specific force in the sensor frame.

#include "core/base/geometry.h"
#include "core/base/numbers.h"
#include "core/base/random/keyed_random.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/render/timeline.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/noise/axis_noise.h"
#include "core/sensors/noise/imu_figures.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/plugin_settings.h"
#include "core/sensors/readings/motion_reading.h"
#include "core/text/xml/element.h"

namespace rigsight {
namespace {

constexpr std::string_view referenceKey = "imu/orientation_reference_frame/localization";

constexpr std::string_view customRpyKey = "imu/orientation_reference_frame/custom_rpy";
constexpr std::string_view customParentKey = "imu/orientation_reference_frame/custom_rpy/@parent_frame";

/// Returns the identity if the text is not three numbers.
Eigen::Matrix3d rotationFromRpy(std::string_view text) {
    const auto rpy = parseNumbers(text);
    return poseAt(Vec3::Zero(), rpy && rpy->size() == 3 ? Vec3(rpy->data()) : Vec3::Zero()).linear();
}

bool usesCustomReference(const Config& config) {
    return config.text(referenceKey) == "CUSTOM" ||
           (!config.stated(referenceKey) && config.stated(customRpyKey));
}

/// Returns the orientation of the frame that `custom_rpy` is relative to: the world, or a link or the sensor
/// at time 0.
Eigen::Matrix3d worldFromCustomParent(const Capture& capture) {
    const std::string name = capture.config.text(customParentKey);
    if (name == "world" || !capture.config.stated(customRpyKey))
        return Eigen::Matrix3d::Identity();
    const World& world = capture.renderer.scene().world();
    const Placement start = capture.timeline.placeAt(-capture.timeline.time());
    const std::string scoped = world.models[world.links[capture.sensor.link].model].id + "::" + name;
    const auto link = std::ranges::find_if(
        world.links, [&](const Link& each) { return each.id == scoped || each.id == name; });
    const Pose worldFromParent = link == world.links.end()
                                     ? worldFromSensorOf(capture.sensor, capture.config, start)
                                     : start.worldFromLink[link - world.links.begin()];
    return worldFromParent.linear();
}

/// Returns the rotation into the IMU's reference frame from the world, whose X is east and Z up.
Eigen::Matrix3d referenceFromWorld(const Capture& capture) {
    if (usesCustomReference(capture.config))
        return (worldFromCustomParent(capture) * rotationFromRpy(capture.config.text(customRpyKey)))
            .transpose();
    const std::string localization = capture.config.text(referenceKey);
    if (localization == "NED")
        return poseAt(Vec3::Zero(), {pi, 0, pi / 2}).linear();
    return poseAt(Vec3::Zero(), {0, 0, localization == "NWU" ? -pi / 2 : 0}).linear();
}

Kinematics sampledMotionOf(const Capture& capture) {
    const double rate = publishedRateOf(capture.sensor, capture.config.number("update_rate"));
    return sampledKinematicsOf(
        [&](double offset) {
            return worldFromSensorOf(capture.sensor, capture.config, capture.timeline.placeAt(offset));
        },
        capture.timeline.time(), 1 / (rate > 0 ? rate : capture.options.defaultRate));
}

std::vector<Reading> measureImu(const Capture& capture) {
    const Kinematics motion = sampledMotionOf(capture);
    const Eigen::Matrix3d sensorFromWorld = motion.pose.linear().transpose();
    const Vec3 felt = motion.acceleration - capture.renderer.scene().world().environment.gravity;
    Vec3 error = Vec3::Zero();
    for (int axis = 0; axis < 3 && capture.options.noise; ++axis)
        error[axis] = capture.config.number("imu/orientation_noise") *
                      gaussianPair(mixKey(capture.noiseKey, axis)).first;
    const Element* plugin = pluginOf(capture.sensor);
    Quaternion orientation(rotationFromRpy(plugin ? plugin->childText("rpyOffset") : "") *
                           referenceFromWorld(capture) * motion.pose.linear() *
                           poseAt(Vec3::Zero(), error).linear());
    Vec3 rate = withAxisNoise(capture, "imu/angular_velocity", sensorFromWorld * motion.angularVelocity);
    Vec3 acceleration = withAxisNoise(capture, "imu/linear_acceleration", sensorFromWorld * felt);

    // The plugin adds the same noise to every number, whatever its unit.
    const double deviation = pluginNoiseOf(capture);
    uint64_t draws = 0;
    for (const std::span<double> values : {std::span(orientation.coeffs().data(), 4),
                                           std::span(rate.data(), 3), std::span(acceleration.data(), 3)})
        for (double& value : values)
            value += deviation * gaussianPair(mixKey(mixKey(capture.noiseKey, "plugin"), draws++)).first;
    return {recordOf(capture, "imu",
                     {{{"orientation", quaternionOf(orientation.normalized().toRotationMatrix())},
                       {"angular_velocity", numbersOf(rate)},
                       {"linear_acceleration", numbersOf(acceleration)}}})};
}

} // namespace

SensorKind imuKind() {
    const std::vector<Param> reference{
        {.key = std::string(referenceKey),
         .label = "Reference",
         .type = ParamType::Choice,
         .initial = std::string("ENU"),
         .choices = {{"ENU", "East, north, up", {"GRAV_UP", "GRAV_DOWN"}},
                     {"NED", "North, east, down"},
                     {"NWU", "North, west, up"},
                     {"CUSTOM", "Custom"}},
         .help = "The axes that the orientation is measured from. The world's own are east, north and up."},
        {.key = std::string(customRpyKey),
         .label = "Roll, pitch, yaw",
         .type = ParamType::Text,
         .initial = std::string("0 0 0"),
         .appliesWhen = usesCustomReference,
         .needs = {std::string(referenceKey), "CUSTOM"},
         .help = "The custom axes within their parent frame, in radians. Without it, they are the world's."},
        {.key = std::string(customParentKey),
         .label = "Parent frame",
         .type = ParamType::Text,
         .initial = std::string(),
         .appliesWhen = usesCustomReference,
         .needs = {std::string(customRpyKey), "0 0 0"},
         .help = "Either world or a link, as it stands at time 0. Empty is the sensor itself."},
        {.key = "imu/orientation_noise",
         .label = "Noise",
         .unit = Unit::Radian,
         .min = 0,
         .max = 1,
         .path = "imu/rigsight:orientation/stddev",
         .help = "The standard deviation of the error about each axis."}};
    return {.name = "imu",
            .title = "IMU",
            .params = sensorParams() + inGroup("Orientation", reference) + imuFigureParams() +
                      axisNoiseParams("imu/angular_velocity", "Gyroscope", "rad/s") +
                      axisNoiseParams("imu/linear_acceleration", "Accelerometer", "m/s²"),
            .rules = {numbersAt(std::string(customRpyKey), 3)},
            .measure = measureImu,
            .gz = {.type = "imu", .topics = {{"imu", ""}}, .system = "Imu"},
            .classic = {"imu", "imu_sensor", "imu_sensor"}};
}

} // namespace rigsight
