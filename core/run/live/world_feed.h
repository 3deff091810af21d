#pragma once

#include "core/run/live/live_stage.h"
#include "core/run/live/steering.h"
#include "core/run/live/topic_board.h"

namespace rigsight {

/// The topics of one plan that belong to no sensor: the clock, TF, odometry, joints, a road's truth, and
/// commands.
class WorldFeed {
public:
    /// Sends what never changes. Throws Failure.
    WorldFeed(const LivePlan& plan, TopicBoard& board);

    void takeCommands(LiveStage& stage);
    void sendClock(Stamp stamp);
    void sendMotion(const LiveMoment& moment, Stamp stamp);

private:
    const LivePlan& plan_;
    std::shared_ptr<Channel> clock_, transforms_, fixedTransforms_, road_;
    std::vector<std::shared_ptr<Channel>> odometry_;                         ///< In the tree's order.
    std::vector<std::pair<std::shared_ptr<Channel>, int>> joints_;           ///< With a model.
    std::map<std::shared_ptr<Channel>, std::vector<CommandTopic>> commands_; ///< Models may share one.
};

} // namespace rigsight
