#include "core/render/frame_renderer.h"
#include "core/render/timeline.h"
#include "core/sensors/axis_noise.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinematics.h"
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
    const Kinematics motion = kinematicsOf([&](double offset) {
        return worldFromSensorOf(capture.sensor, capture.config, capture.timeline.placeAt(offset));
    });
    const Eigen::Matrix3d sensorFromWorld = motion.pose.linear().transpose();
    const Vec3 felt = motion.acceleration - capture.renderer.scene().world().environment.gravity;
    return {{"imu",
             RecordReading{{
                 {"time", capture.timeline.time()},
                 {"frame_id", capture.sensor.id},
                 {"orientation",
                  quaternionOf(referenceFromWorld(capture.config.text(referenceKey)) * motion.pose.linear())},
                 {"angular_velocity", numbersOf(withAxisNoise(capture, "imu/angular_velocity",
                                                              sensorFromWorld * motion.angularVelocity))},
                 {"linear_acceleration",
                  numbersOf(withAxisNoise(capture, "imu/linear_acceleration", sensorFromWorld * felt))},
             }}}};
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
         .help = "The axes that the orientation is measured from. The world's own are east, north and up."}};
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
