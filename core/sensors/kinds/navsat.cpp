// The GPS receiver: latitude and longitude in degrees, altitude in metres, and east-north-up velocity.

#include "core/base/geometry.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/sensors/noise/axis_noise.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/motion_reading.h"

#include <GeographicLib/LocalCartesian.hpp>

namespace rigsight {
namespace {

constexpr double deepestFix = 0.5; // metres under water

/// `holder` has one `<noise>` for both east and north, and another for up.
Vec3 withSensingNoise(const Capture& capture, const std::string& holder, const Vec3& enu) {
    return {withValueNoise(capture, holder + "/horizontal", enu.x(), "east"),
            withValueNoise(capture, holder + "/horizontal", enu.y(), "north"),
            withValueNoise(capture, holder + "/vertical", enu.z())};
}

std::vector<Reading> measureNavSat(const Capture& capture) {
    const Environment& environment = capture.renderer.scene().world().environment;
    const Kinematics motion = motionOf(capture);
    const Georeference origin = capture.sensor.gpsOrigin.value_or(environment.georeference);
    const Eigen::AngleAxisd enuFromWorld(origin.heading, Vec3::UnitZ());
    const Vec3 enu =
        withSensingNoise(capture, "navsat/position_sensing", enuFromWorld * motion.pose.translation());
    Vec3 geodetic;
    GeographicLib::LocalCartesian(origin.latitude / degree, origin.longitude / degree, origin.elevation)
        .Reverse(enu.x(), enu.y(), enu.z(), geodetic[0], geodetic[1], geodetic[2]);
    Vec3 velocity = withSensingNoise(capture, "navsat/velocity_sensing", enuFromWorld * motion.velocity);
    const bool hasFix = !environment.water || capture.options.as ||
                        environment.water->surface - motion.pose.translation().z() < deepestFix;
    if (!hasFix)
        geodetic = velocity = Vec3::Constant(NAN);
    return {recordOf(capture, "navsat",
                     {{{"has_fix", hasFix},
                       {"velocity_enu", numbersOf(velocity)},
                       {"altitude", geodetic[2]},
                       {"latitude", geodetic[0]},
                       {"longitude", geodetic[1]}}})};
}

} // namespace

SensorKind navSatKind() {
    std::vector<Param> noise = valueNoiseParams("navsat/position_sensing/horizontal", "Place", "m") +
                               valueNoiseParams("navsat/position_sensing/vertical", "Altitude", "m") +
                               valueNoiseParams("navsat/velocity_sensing/horizontal", "Speed", "m/s") +
                               valueNoiseParams("navsat/velocity_sensing/vertical", "Climb", "m/s");
    for (Param& param : noise)
        param.spellings = {{Dialect::Classic, "gps" + param.key.substr(param.key.find('/'))}};
    return {.name = "navsat",
            .title = "GPS",
            .aliases = {"gps"},
            .params = noise + sensorParams(),
            .measure = measureNavSat,
            .gz = {.type = "navsat", .topics = {{"navsat", ""}}, .system = "NavSat"},
            .classic = {.type = "gps", .ros2 = "gps_sensor"}};
}

} // namespace rigsight
