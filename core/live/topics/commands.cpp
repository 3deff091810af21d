#include "core/live/topics/commands.h"

#include "core/base/text.h"
#include "core/io/stated_topics.h"
#include "core/model/entity.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/ros/messages/message_type.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr const char* jointStateType = "sensor_msgs/JointState";
constexpr double fastestCommand = 1e3;  // in m/s or rad/s
constexpr double farthestCommand = 1e6; // in metres or radians

[[noreturn]] void refuseCommand(const std::string& why) {
    throw Failure({}, "command-ignored", why);
}

Json decodedCommand(const std::string& type, std::string_view cdr) try {
    return MessageType::known(type, Ros::Jazzy).decode(cdr);
} catch (const Failure&) {
    refuseCommand("it is not a whole " + type + " in little-endian CDR");
}

double commandedNumber(const Json& number, double limit) {
    const auto value = number.get<double>();
    if (!std::isfinite(value))
        refuseCommand("it holds a number that is not finite");
    if (std::abs(value) > limit)
        refuseCommand(fmt::format("it holds a number beyond the limit of {}", limit));
    return value;
}

Vec3 commandedVector(const Json& axes, double limit) {
    return {commandedNumber(axes["x"], limit), commandedNumber(axes["y"], limit),
            commandedNumber(axes["z"], limit)};
}

Quaternion commandedRotation(const Json& axes) {
    Quaternion rotation;
    rotation.vec() = commandedVector(axes, farthestCommand);
    rotation.w() = commandedNumber(axes["w"], farthestCommand);
    return rotation.norm() > 1e-9 ? rotation.normalized() : Quaternion::Identity();
}

/// Unwraps stamped and covariance messages, which nest a value in fields of the same name, as in `pose.pose`.
const Json& innermost(const Json& message, const char* key) {
    const Json* value = &message;
    while (value->contains(key))
        value = &(*value)[key];
    return *value;
}

void applyJointCommand(const World& world, const CommandTopic& command, const Json& message,
                       Overrides& overrides, Diagnostics& problems) {
    const Json& names = message["name"];
    if (names.size() != message["position"].size())
        refuseCommand("it needs one position for each name");
    std::vector<double> positions(names.size());
    std::ranges::transform(message["position"], positions.begin(),
                           [](const Json& number) { return commandedNumber(number, farthestCommand); });
    for (size_t i = 0; i < names.size(); ++i) {
        const auto& name = names[i].get_ref<const std::string&>();
        const auto joint = std::ranges::find_if(world.joints, [&](const Joint& each) {
            return each.moves() && (each.name == name || each.id == name) &&
                   (command.model.empty() || each.id.starts_with(command.model + "::"));
        });
        if (joint == world.joints.end())
            problems.warning(
                {}, "command-ignored",
                fmt::format("{} names {}, which is not a movable joint", command.topic, inQuotes(name)));
        else
            overrides.jointPositions[joint->id] =
                std::max(joint->lower, std::min(positions[i], joint->upper));
    }
}

} // namespace

std::vector<CommandTopic> commandTopicsOf(const World& world, const Target& target) {
    std::vector<CommandTopic> commands;
    for (const auto& [model, topic] : topicsOfModels(world))
        if (topic.incoming && (topic.role == "command" || topic.role == "joint_command"))
            commands.push_back(
                {rosTopicOf(topic.name),
                 topic.type == "geometry_msgs/Twist" ? velocityCommandTypeOf(target) : topic.type,
                 world.models[model].id});
    const std::string robot = robotOf(world) == none ? "" : world.models[robotOf(world)].id;
    for (CommandTopic usual : {CommandTopic{"/cmd_vel", velocityCommandTypeOf(target), robot},
                               {"/joint_states", jointStateType},
                               {"/joint_commands", jointStateType}})
        if (std::ranges::count(commands, usual.topic, &CommandTopic::topic) == 0 &&
            (usual.type == jointStateType ? std::ranges::any_of(world.joints, &Joint::moves)
                                          : !robot.empty()))
            commands.push_back(std::move(usual));
    return commands;
}

void applyCommand(const World& world, const CommandTopic& command, std::string_view cdr, Overrides& overrides,
                  Diagnostics& problems) {
    const Json message = decodedCommand(command.type, cdr);
    if (command.type == jointStateType)
        return applyJointCommand(world, command, message, overrides, problems);
    const int model = indexOf(world, {Entity::Kind::Model, command.model});
    Twist commandedTwist{overrides.time, place(world, overrides).worldFromModel.at(model)};
    const Json& twist = innermost(message, "twist");
    if (twist.contains("linear")) {
        commandedTwist.velocity = commandedVector(twist["linear"], fastestCommand);
        commandedTwist.angularVelocity = commandedVector(twist["angular"], fastestCommand);
    }
    // As in UWSim, an Odometry gives its pose, or its twist where the position is zero.
    if (const Json& pose = innermost(message, "pose"); pose.contains("position"))
        if (const Vec3 position = commandedVector(pose["position"], farthestCommand);
            !position.isZero() || !twist.contains("linear"))
            commandedTwist = {overrides.time, world.worldFromSceneFrame * Eigen::Translation3d(position) *
                                                  commandedRotation(pose["orientation"])};
    overrides.twists[command.model] = commandedTwist;
}

void forgetOutdated(const World& before, const World& after, Overrides& overrides) {
    std::erase_if(overrides.twists, [&](const auto& entry) {
        const Entity model{Entity::Kind::Model, entry.first};
        return indexOf(before, model) == none || indexOf(after, model) == none ||
               !place(before).worldFromModel[indexOf(before, model)].isApprox(
                   place(after).worldFromModel[indexOf(after, model)]);
    });
    std::erase_if(overrides.jointPositions, [&](const auto& entry) {
        return indexOf(after, {Entity::Kind::Joint, entry.first}) == none;
    });
}

} // namespace rigsight
