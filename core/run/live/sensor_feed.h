#pragma once

#include "core/base/parallel.h"
#include "core/run/live/live_stage.h"
#include "core/run/live/topic_board.h"

#include <condition_variable>
#include <thread>

namespace rigsight {

struct RosMessage;

/// Publishes one sensor from a thread of its own, so that a slow one holds up no other.
class SensorFeed {
public:
    SensorFeed(std::string sensorId, LiveStage& stage, TopicBoard& board);
    ~SensorFeed();

    /// If it is a triggered camera.
    void trigger() { ++triggers_; }
    /// Whether its topics are those of that plan.
    bool follows(const LivePlan* plan) const { return followed_ == plan; }

private:
    /// What takes time, and is left out while no subscriber needs it.
    struct Effort {
        bool clouds = false, annotations = false, detectors = false;
    };
    struct Outlet {
        std::shared_ptr<Channel> channel;
        Effort effort;
    };

    void run(const std::stop_token& stop);
    void openOutlets(const LiveMoment& moment);
    bool isTriggered(const LiveMoment& moment);
    void fire(const LiveMoment& moment, double seconds);
    void measure(const LiveMoment& moment, double seconds, Effort effort,
                 const std::function<void(const RosMessage&)>& take) const;

    std::string sensorId_;
    LiveStage& stage_;
    TopicBoard& board_;
    std::shared_ptr<const LivePlan> plan_;
    const RecordedSensor* recorded_ = nullptr; ///< In that plan; null once an edit has removed it.
    std::map<std::string, Outlet> outlets_;    ///< By topic.
    std::shared_ptr<Channel> transforms_, triggerTopic_;
    uint64_t number_ = 0;
    std::optional<double> lastTime_; ///< Of the motion, when triggers were last looked for.
    std::atomic<int> triggers_ = 0;
    std::atomic<const LivePlan*> followed_ = nullptr;
    Job job_;
    std::jthread thread_; ///< Last, so that it stops before the rest goes.
};

} // namespace rigsight
