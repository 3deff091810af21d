// The ground-truth pose sensor: Gazebo Classic's P3D plugin, or Gazebo Sim's OdometryPublisher.

#include "core/base/geometry.h"
#include "core/base/numbers.h"
#include "core/base/random/keyed_random.h"
#include "core/render/frame_renderer.h"
#include "core/render/timeline.h"
#include "core/sensors/kinematics.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"
#include "core/text/xml/element.h"

namespace rigsight {
namespace {

using enum Generation;

Generation generationOf(const Element& plugin) {
    if (plugin.attribute("filename").find("p3d") == std::string::npos)
        return Sim;
    return plugin.child("body_name") ? Ros2 : Ros1;
}

std::optional<Vec3> offsetOf(const Config& config, std::string_view key) {
    const auto numbers = parseNumbers(config.text(key));
    return numbers && numbers->size() == 3 && Vec3(numbers->data()).allFinite()
               ? std::optional(Vec3(numbers->data()))
               : std::nullopt;
}

Rule threeNumbers(std::string key) {
    return [key = std::move(key)](const Config& config) -> std::optional<Finding> {
        if (offsetOf(config, key))
            return std::nullopt;
        return Finding{
            Severity::Warning, "value-invalid", {key}, key + " is not three numbers, and is left out"};
    };
}

std::vector<Reading> measureTruePose(const Capture& capture) {
    const Sensor& sensor = capture.sensor;
    const World& world = capture.renderer.scene().world();
    const Link& body = world.links[sensor.link];
    const std::string frameName =
        sensor.element->childText("frameName") + sensor.element->childText("frame_name");
    const auto frame = std::ranges::find_if(
        world.links, [&](const Link& link) { return link.model == body.model && link.name == frameName; });
    const Pose offset = poseAt(offsetOf(capture.config, "xyz_offset").value_or(Vec3::Zero()),
                               offsetOf(capture.config, "rpy_offset").value_or(Vec3::Zero()));
    // Gazebo Sim's offset moves with the body; Classic's is added in the frame of the result.
    const bool carried = generationOf(*sensor.element) == Sim;
    Kinematics motion = kinematicsOf([&](double seconds) -> Pose {
        const Placement placement = capture.timeline.placeAt(seconds);
        const Pose pose = placement.worldFromLink[sensor.link] * sensor.linkFromMount *
                          (carried ? offset : Pose::Identity());
        return frame == world.links.end()
                   ? pose
                   : placement.worldFromLink[frame - world.links.begin()].inverse() * pose;
    });
    const Eigen::Matrix3d bodyFromFrame = motion.pose.linear().transpose();
    if (!carried) {
        motion.pose.translation() += offset.translation();
        motion.pose.linear() = offset.linear() * motion.pose.linear();
    }
    const double deviation = capture.options.noise ? capture.config.number("gaussian_noise") : 0;
    for (int axis = 0; axis < 3; ++axis) {
        const auto [linear, angular] = gaussianPair(mixKey(capture.noiseKey, axis));
        motion.velocity[axis] += deviation * linear;
        motion.angularVelocity[axis] += deviation * angular;
    }
    return {{"odometry", RecordReading{{
                             {"time", capture.timeline.time()},
                             {"frame_id", frame == world.links.end() ? "world" : frame->id},
                             {"child_frame_id", carried ? world.models[body.model].id : body.id},
                             {"position", numbersOf(motion.pose.translation())},
                             {"orientation", quaternionOf(motion.pose.linear())},
                             {"linear_velocity", numbersOf(motion.velocity)},
                             {"angular_velocity", numbersOf(motion.angularVelocity)},
                             {"body_linear_velocity", numbersOf(bodyFromFrame * motion.velocity)},
                             {"body_angular_velocity", numbersOf(bodyFromFrame * motion.angularVelocity)},
                         }}}};
}

Param spelled(const std::string& inRos1, const std::string& inGazeboSim, Param param) {
    param.group = "Output";
    param.spellings = {{Dialect::Classic, inRos1}, {Dialect::Classic, param.key}, {Dialect::Gz, inGazeboSim}};
    return param;
}

} // namespace

SensorKind truePoseKind() {
    const auto offset = [](const std::string& of, std::string label, std::string help) {
        return spelled(of + "Offset", of + "_offset",
                       {.key = of + "_offset",
                        .label = std::move(label),
                        .type = ParamType::Text,
                        .initial = std::string("0 0 0"),
                        .help = std::move(help)});
    };
    return {.name = "p3d",
            .title = "True pose",
            .params = {spelled("updateRate", "odom_publish_frequency",
                               {.key = "update_rate",
                                .label = "Rate",
                                .unit = Unit::Hertz,
                                .min = 0,
                                .slider = {0, 120},
                                .help = "Readings each second."}),
                       spelled("gaussianNoise", "gaussian_noise",
                               {.key = "gaussian_noise",
                                .label = "Noise",
                                .min = 0,
                                .help = "The standard deviation on each velocity. The pose stays exact."}),
                       offset("xyz", "Shift", "x, y and z to add to the position."),
                       offset("rpy", "Turn", "Roll, pitch and yaw to add to the orientation, in radians.")},
            .rules = {threeNumbers("xyz_offset"), threeNumbers("rpy_offset")},
            .measure = measureTruePose,
            .spellingOf = [](const Element& plugin) { return static_cast<size_t>(generationOf(plugin)); }};
}

} // namespace rigsight
