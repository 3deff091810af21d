#pragma once

// Publishes the live topics that describe the world as a whole, and receives commands.

#include "core/live/topics/commands.h"
#include "core/live/topics/live_state.h"
#include "core/live/topics/topic_registry.h"

namespace rigsight {

/// The topics of one plan that belong to no sensor: the clock, TF, the robot description, odometry, joint
/// states, a road's ground truth, and commands.
class WorldFeed {
public:
    /// Publishes the static data. `plan` and `registry` must outlive the feed. Throws Failure.
    WorldFeed(const LivePlan& plan, TopicRegistry& registry);

    /// Switches a velocity command topic between `Twist` and `TwistStamped` if other nodes publish only the
    /// other type on it. A topic is subscribed with one type at a time.
    void followCommandTypes();
    void takeCommands(LiveState& liveState);
    void sendClock(Stamp stamp);
    void sendMotion(const LiveMoment& moment, Stamp stamp);

private:
    const LivePlan& plan_;
    TopicRegistry& registry_;
    std::shared_ptr<TopicChannel> clock_, transforms_, fixedTransforms_, description_, road_;
    /// The channels, in the order of `TfTree::odometryAt` and `TfTree::jointStatesAt`.
    std::vector<std::shared_ptr<TopicChannel>> odometry_, joints_;
    /// Each command channel with the commands that it carries. Several models may share a channel.
    std::vector<std::pair<std::shared_ptr<TopicChannel>, std::vector<CommandTopic>>> commands_;
};

} // namespace rigsight
