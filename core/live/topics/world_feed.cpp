#include "core/live/topics/world_feed.h"

#include "core/datasets/writers/ros_messages.h"
#include "core/io/road/road_json.h"
#include "core/model/ros_names.h"
#include "core/render/timeline.h"
#include "core/ros/messages/message_parts.h"
#include "core/ros/robot_description.h"

namespace rigsight {
namespace {

/// Returns `type`, or the other velocity command type if other nodes publish only that on the topic.
std::string publishedTypeOn(TopicRegistry& registry, const std::string& topic, const std::string& type) {
    const std::string plain = "geometry_msgs/Twist";
    const std::string stamped = plain + "Stamped";
    if (type != plain && type != stamped)
        return type;
    const std::set<std::string> published = registry.typesPublishedOn(topic);
    const std::string& other = type == plain ? stamped : plain;
    return published.contains(other) && !published.contains(type) ? other : type;
}

} // namespace

WorldFeed::WorldFeed(const LivePlan& plan, TopicRegistry& registry)
    : plan_(plan),
      registry_(registry),
      clock_(registry.open("/clock", "rosgraph_msgs/Clock")),
      transforms_(registry.open("/tf", "tf2_msgs/TFMessage")),
      fixedTransforms_(registry.open(std::string(fixedTransformsTopic), "tf2_msgs/TFMessage",
                                     DdsEndpoint::Role::LatchedWriter)) {
    const World& world = *plan.world;
    fixedTransforms_->send(transformsMessage(fixedTransformsTopic, 0, plan.setup.fixedTransforms).fields);
    if (world.road) {
        road_ = registry.open("/road/ground_truth", "std_msgs/String", DdsEndpoint::Role::LatchedWriter);
        road_->send({{"data", textOf(groundTruthOf(*world.road))}});
    }
    if (!plan.tree.links().empty()) {
        description_ =
            registry.open("/robot_description", "std_msgs/String", DdsEndpoint::Role::LatchedWriter);
        description_->send(
            {{"data", robotDescriptionOf(world, plan.tree.links(), {}, DescriptionUse::Live)}});
    }
    const Timeline start(plan.world, *plan.assets, {});
    for (const DriveOdometry& drive : plan.tree.odometryAt(start))
        odometry_.push_back(registry.open(drive.topic, "nav_msgs/Odometry"));
    for (const JointStates& joints : plan.tree.jointStatesAt(world, start))
        joints_.push_back(registry.open(joints.topic, "sensor_msgs/JointState"));
    std::map<std::shared_ptr<TopicChannel>, std::vector<CommandTopic>> commands;
    for (const CommandTopic& command : commandTopicsOf(world, plan.target))
        commands[registry.open(command.topic, publishedTypeOn(registry, command.topic, command.type),
                               DdsEndpoint::Role::Reader)]
            .push_back(command);
    commands_.assign(commands.begin(), commands.end());
}

void WorldFeed::followCommandTypes() {
    for (auto& [channel, commands] : commands_)
        if (const std::string type = publishedTypeOn(registry_, channel->topic(), channel->type());
            type != channel->type())
            channel = registry_.open(channel->topic(), type, DdsEndpoint::Role::Reader);
}

void WorldFeed::takeCommands(LiveState& liveState) {
    for (const auto& [channel, commands] : commands_)
        for (const std::string& cdr : channel->take())
            try {
                Diagnostics problems;
                liveState.change([&, &all = commands, &type = channel->type()](LiveMoment& moment) {
                    for (const CommandTopic& command : all)
                        applyCommand(*plan_.world, {command.topic, type, command.model}, cdr,
                                     moment.overrides, problems);
                });
                liveState.report(problems);
            } catch (const Failure& failure) {
                liveState.warn(failure.diagnostic(), "a message on " + channel->topic() + " is ignored");
            }
}

void WorldFeed::sendClock(Stamp stamp) {
    if (clock_->isWanted())
        clock_->send({{"clock", headerOf(stamp, "")["stamp"]}});
}

void WorldFeed::sendMotion(const LiveMoment& moment, Stamp stamp) {
    const World& world = *plan_.world;
    const Timeline timeline(plan_.world, *plan_.assets, moment.overrides);
    if (transforms_->isWanted())
        transforms_->send(
            transformsMessage("/tf", stamp, plan_.tree.movingTransforms(timeline.placeAt(0))).fields);
    if (std::ranges::any_of(odometry_, &TopicChannel::isWanted))
        for (size_t i = 0; const DriveOdometry& drive : plan_.tree.odometryAt(timeline))
            odometry_[i++]->send(odometryMessage(stamp, drive).fields);
    if (std::ranges::none_of(joints_, &TopicChannel::isWanted))
        return;
    // Unless a plugin names the topic, publishing stops while another node commands the joints on it.
    for (size_t i = 0; const JointStates& joints : plan_.tree.jointStatesAt(world, timeline))
        if (TopicChannel& channel = *joints_[i++];
            joints.isStated || registry_.typesPublishedOn(joints.topic).empty())
            channel.send(jointStatesMessage(stamp, joints).fields);
}

} // namespace rigsight
