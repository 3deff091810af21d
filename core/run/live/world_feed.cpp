#include "core/run/live/world_feed.h"

#include "core/datasets/road_json.h"
#include "core/datasets/ros/message_parts.h"
#include "core/datasets/ros/messages.h"
#include "core/formats/model_topics.h"
#include "core/render/timeline.h"
#include "core/world/entity.h"

namespace rigsight {

WorldFeed::WorldFeed(const LivePlan& plan, TopicBoard& board)
    : plan_(plan),
      clock_(board.open("/clock", "rosgraph_msgs/Clock")),
      transforms_(board.open("/tf", "tf2_msgs/TFMessage")),
      fixedTransforms_(board.open(std::string(fixedTransformsTopic), "tf2_msgs/TFMessage",
                                  DdsEndpoint::Role::LatchedWriter)) {
    const World& world = *plan.world;
    fixedTransforms_->send(transformsMessage(fixedTransformsTopic, 0, plan.setup.fixedTransforms).fields);
    if (world.road) {
        road_ = board.open("/road/ground_truth", "std_msgs/String", DdsEndpoint::Role::LatchedWriter);
        road_->send({{"data", textOf(groundTruthOf(*world.road))}});
    }
    for (const DriveOdometry& drive : plan.tree.odometryAt({plan.world, *plan.assets, {}}))
        odometry_.push_back(board.open(drive.topic, "nav_msgs/Odometry"));
    for (const auto& [model, topic] : topicsOfModels(world))
        if (topic.role == "joint_states")
            joints_.emplace_back(board.open(rosTopicOf(topic.name), topic.type), model);
    for (const CommandTopic& command : commandTopicsOf(world))
        commands_[board.open(command.topic, command.type, DdsEndpoint::Role::Reader)].push_back(command);
}

void WorldFeed::takeCommands(LiveStage& stage) {
    for (const auto& [channel, commands] : commands_)
        for (const std::string& cdr : channel->take())
            try {
                Diagnostics problems;
                stage.change([&, &all = commands](LiveMoment& moment) {
                    for (const CommandTopic& command : all)
                        obey(*plan_.world, command, cdr, moment.overrides, problems);
                });
                stage.report(problems);
            } catch (const Failure& failure) {
                stage.warn(failure.diagnostic(), "a message on " + channel->topic() + " is ignored");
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
    if (std::ranges::any_of(odometry_, &Channel::isWanted))
        for (size_t i = 0; const DriveOdometry& drive : plan_.tree.odometryAt(timeline))
            odometry_[i++]->send(odometryMessage(stamp, drive).fields);
    for (const auto& [channel, model] : joints_) {
        if (!channel->isWanted())
            continue;
        Json state{{"header", headerOf(stamp, "")}};
        for (const Joint& joint : world.joints)
            if (joint.moves() && joint.model != none && isWithin(world, joint.model, model)) {
                state["name"].push_back(joint.name);
                state["position"].push_back(jointPositionOf(world, joint, moment.overrides));
            }
        channel->send(state);
    }
}

} // namespace rigsight
