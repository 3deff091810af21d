// The Doppler velocity log (DVL): velocity in the sensor frame, beam ranges and altitude above the bottom.

#include "core/base/geometry.h"
#include "core/base/numbers.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/sensors/noise/axis_noise.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/motion_reading.h"
#include "core/sensors/readings/range_reading.h"
#include "core/text/xml/element_path.h"

namespace rigsight {
namespace {

constexpr const char* bottomMode = "gz:dvl/tracking/bottom_mode";

/// Returns the beams' unit directions in the sensor frame. Each is tilted from -Z about Y, and then rotated
/// about Z. If the file has no beams, there are four with a tilt of 30°.
std::vector<Vec3f> dvlBeamsOf(const Sensor& sensor) {
    std::vector<Vec3f> beams;
    const auto add = [&](double tilt, double rotation) {
        beams.emplace_back(-poseAt(Vec3::Zero(), {0, tilt, rotation}).linear().col(2).cast<float>());
    };
    if (const Element* arrangement =
            sensor.element ? findElement(*sensor.element, "gz:dvl/arrangement") : nullptr) {
        const double unit = parseBool(arrangement->attribute("degrees")).value_or(false) ? degree : 1;
        const auto angle = [unit](const std::string& text) {
            return std::clamp(parseNumber(text).value_or(0), -1e6, 1e6) * unit;
        };
        for (const Element* beam : arrangement->childrenNamed("beam"))
            add(angle(beam->childText("tilt")), angle(beam->childText("rotation")));
    }
    if (beams.empty())
        for (const double rotation : {45, 135, -45, -135})
            add(30 * degree, rotation * degree);
    return beams;
}

/// The water is still, so the velocity through the water equals the velocity over the bottom.
std::vector<Reading> measureDvl(const Capture& capture) {
    const Kinematics motion = motionOf(capture);
    Vec3 velocity = motion.pose.linear().transpose() * motion.velocity;
    for (int axis = 0; axis < 3; ++axis)
        velocity[axis] = withValueNoise(capture, bottomMode, velocity[axis], std::to_string(axis));
    const std::vector<Vec3f> beams = dvlBeamsOf(capture.sensor);
    const Image<float> ranges = traceBeams(capture, {static_cast<int>(beams.size()), beams,
                                                     capture.config.number("gz:dvl/minimum_range"),
                                                     capture.config.number("gz:dvl/maximum_range")})
                                    .ranges;
    double sum = 0;
    int found = 0;
    for (size_t i = 0; i < beams.size(); ++i)
        if (std::isfinite(ranges[i])) {
            sum += ranges[i] * std::abs(beams[i].z());
            ++found;
        }
    const bool locked = found >= 3;
    if (const auto& water = capture.renderer.scene().world().environment.water;
        !locked && (!water || motion.pose.translation().z() >= water->surface))
        velocity.setConstant(NAN);
    return {recordOf(capture, "dvl",
                     {{{"bottom_lock", locked},
                       {"ranges", std::vector<double>(ranges.pixels().begin(), ranges.pixels().end())},
                       {"altitude", locked ? sum / found : NAN},
                       {"velocity", numbersOf(velocity)}}})};
}

} // namespace

SensorKind dvlKind() {
    const auto limit = [](const std::string& name, std::string label, double initial) {
        Param param = distanceParam("gz:dvl/" + name + "_range", std::move(label), initial, {0, 200},
                                    "A beam finds the bottom only between the minimum and maximum range. "
                                    "Bottom lock needs three beams.");
        param.max = 1e5;
        return param;
    };
    const std::vector<Param> own{limit("minimum", "Nearest", 0.1), limit("maximum", "Farthest", 100)};
    return {.name = "dvl",
            .title = "Doppler velocity log",
            .params =
                inGroup("Beams", own) + valueNoiseParams(bottomMode, "Velocity", "m/s") + sensorParams(),
            .rules = {lessThan("gz:dvl/minimum_range", "gz:dvl/maximum_range", "clip-range")},
            .measure = measureDvl,
            .dependsOnGeometry = true,
            .gz = {.type = "custom", .system = "DopplerVelocityLogSystem"},
            .classic = {.type = "custom", .caveat = "Gazebo Classic has no DVL"}};
}

} // namespace rigsight
