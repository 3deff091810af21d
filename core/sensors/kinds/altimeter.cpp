// The altimeter: height relative to the start, in metres, and vertical velocity, in m/s.

#include "core/base/geometry.h"
#include "core/render/timeline.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/noise/axis_noise.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/motion_reading.h"

namespace rigsight {
namespace {

/// As in Gazebo, the height is measured from where the sensor starts.
std::vector<Reading> measureAltimeter(const Capture& capture) {
    const Kinematics motion = motionOf(capture);
    Overrides unsteered = capture.timeline.overrides();
    unsteered.twists.clear();
    const double start =
        worldFromSensorOf(capture.sensor, capture.config, capture.timeline.under(unsteered).at(0).placeAt(0))
            .translation()
            .z();
    return {recordOf(capture, "altimeter",
                     {{{"vertical_position", withValueNoise(capture, "altimeter/vertical_position",
                                                            motion.pose.translation().z() - start)},
                       {"vertical_velocity", withValueNoise(capture, "altimeter/vertical_velocity",
                                                            numbersOf(motion.velocity)[2])},
                       {"vertical_reference", start}}})};
}

} // namespace

SensorKind altimeterKind() {
    return {.name = "altimeter",
            .title = "Altimeter",
            .params = valueNoiseParams("altimeter/vertical_position", "Height", "m") +
                      valueNoiseParams("altimeter/vertical_velocity", "Climb", "m/s") + sensorParams(),
            .measure = measureAltimeter,
            .gz = {.type = "altimeter", .topics = {{"altimeter", ""}}, .system = "Altimeter"}};
}

} // namespace rigsight
