// The magnetometer: the world's magnetic field in the sensor frame, in teslas.

#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/sensors/noise/axis_noise.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/motion_reading.h"

namespace rigsight {
namespace {

std::vector<Reading> measureMagnetometer(const Capture& capture) {
    const Vec3 field = withAxisNoise(capture, "magnetometer",
                                     motionOf(capture).pose.linear().transpose() *
                                         capture.renderer.scene().world().environment.magneticField);
    return {
        recordOf(capture, "magnetometer", {{{"magnetic_field", std::vector(field.begin(), field.end())}}})};
}

} // namespace

SensorKind magnetometerKind() {
    return {.name = "magnetometer",
            .title = "Magnetometer",
            .params = axisNoiseParams("magnetometer", "Field", "T") + sensorParams(),
            .measure = measureMagnetometer,
            .gz = {.type = "magnetometer", .topics = {{"magnetometer", ""}}, .system = "Magnetometer"}};
}

} // namespace rigsight
