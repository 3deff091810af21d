#pragma once

#include "core/live/topics/commands.h"
#include "core/live/topics/live_state.h"
#include "core/live/topics/topic_board.h"

namespace rigsight {

/// The topics of one plan that belong to no sensor: the clock, TF, the robot's description, odometry, joints,
/// a road's truth, and commands.
class WorldFeed {
public:
    /// Sends what never changes. Throws Failure.
    WorldFeed(const LivePlan& plan, TopicRegistry& board);

    /// A topic has one type at a time. Where others publish only `TwistStamped` on one of `Twist`, or the
    /// reverse, it changes to theirs.
    void followCommandTypes();
    void takeCommands(LiveState& stage);
    void sendClock(Stamp stamp);
    void sendMotion(const LiveMoment& moment, Stamp stamp);

private:
    const LivePlan& plan_;
    TopicRegistry& board_;
    std::shared_ptr<TopicChannel> clock_, transforms_, fixedTransforms_, description_, road_;
    std::vector<std::shared_ptr<TopicChannel>> odometry_, joints_; ///< In the tree's order.
    /// Models may share a channel.
    std::vector<std::pair<std::shared_ptr<TopicChannel>, std::vector<CommandTopic>>> commands_;
};

} // namespace rigsight
