#include "core/base/random.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/sensors/axis_noise.h"
#include "core/sensors/motion_reading.h"
#include "core/sensors/param_groups.h"

namespace rigsight {
namespace {

constexpr std::string_view referenceKey = "imu/orientation_reference_frame/localization";

/// The world's X is east and its Z up.
Eigen::Matrix3d referenceFromWorld(const std::string& localization) {
    if (localization == "NED")
        return poseAt(Vec3::Zero(), {pi, 0, pi / 2}).linear();
    return poseAt(Vec3::Zero(), {0, 0, localization == "NWU" ? -pi / 2 : 0}).linear();
}

std::vector<Reading> measureImu(const Capture& capture) {
    const Kinematics motion = motionOf(capture);
    const Eigen::Matrix3d sensorFromWorld = motion.pose.linear().transpose();
    const Vec3 felt = motion.acceleration - capture.renderer.scene().world().environment.gravity;
    Vec3 error = Vec3::Zero();
    for (int axis = 0; axis < 3 && capture.options.noise; ++axis)
        error[axis] = capture.config.number("imu/orientation_noise") *
                      gaussianPair(mixKey(capture.noiseKey, axis)).first;
    const Eigen::Matrix3d orientation = referenceFromWorld(capture.config.text(referenceKey)) *
                                        motion.pose.linear() * poseAt(Vec3::Zero(), error).linear();
    return {
        recordOf(capture, "imu",
                 {{{"orientation", quaternionOf(orientation)},
                   {"angular_velocity", numbersOf(withAxisNoise(capture, "imu/angular_velocity",
                                                                sensorFromWorld * motion.angularVelocity))},
                   {"linear_acceleration",
                    numbersOf(withAxisNoise(capture, "imu/linear_acceleration", sensorFromWorld * felt))}}})};
}

} // namespace

SensorKind imuKind() {
    const std::vector<Param> reference{
        {.key = std::string(referenceKey),
         .label = "Reference",
         .group = "Orientation",
         .type = ParamType::Choice,
         .initial = std::string("ENU"),
         .choices = {{"ENU", "East, north, up", {"CUSTOM", "GRAV_UP", "GRAV_DOWN"}},
                     {"NED", "North, east, down"},
                     {"NWU", "North, west, up"}},
         .help = "The axes that the orientation is measured from. The world's own are east, north and up."},
        {.key = "imu/orientation_noise",
         .label = "Noise",
         .group = "Orientation",
         .unit = Unit::Radian,
         .min = 0,
         .max = 1,
         .path = "imu/rigsight:orientation/stddev",
         .help = "The standard deviation of the error about each axis."}};
    return {.name = "imu",
            .title = "IMU",
            .params = sensorParams() + reference +
                      axisNoiseParams("imu/angular_velocity", "Gyroscope", "rad/s") +
                      axisNoiseParams("imu/linear_acceleration", "Accelerometer", "m/s²"),
            .unapplied = {"imu/noise/rate/stddev", "imu/noise/accel/stddev"},
            .measure = measureImu,
            .gz = {.type = "imu", .topics = {{"imu", ""}}, .system = "Imu"},
            .classic = {"imu", "imu_sensor", "imu_sensor"}};
}

} // namespace rigsight
