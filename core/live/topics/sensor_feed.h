#pragma once

#include "core/base/threads/parallel.h"
#include "core/live/topics/live_state.h"
#include "core/live/topics/topic_board.h"

#include <condition_variable>
#include <thread>

namespace rigsight {

struct RosMessage;

/// Publishes one sensor from a thread of its own, so that a slow one holds up no other.
class SensorFeed {
public:
    SensorFeed(std::string sensorId, LiveState& stage, TopicRegistry& board);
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
        std::shared_ptr<TopicChannel> channel;
        Effort effort;
    };

    void run(const std::stop_token& stop);
    void openOutlets(const LiveMoment& moment);
    bool isTriggered(const LiveMoment& moment);
    void fire(const LiveMoment& moment, double seconds);
    void measure(const LiveMoment& moment, double seconds, Effort effort,
                 const std::function<void(const RosMessage&)>& take) const;

    std::string sensorId_;
    LiveState& stage_;
    TopicRegistry& board_;
    std::shared_ptr<const LivePlan> plan_;
    const RecordedSensor* recorded_ = nullptr; ///< In that plan; null once an edit has removed it.
    std::map<std::string, Outlet> outlets_;    ///< By topic.
    std::shared_ptr<TopicChannel> transforms_, triggerTopic_;
    uint64_t number_ = 0;
    std::optional<double> lastTime_; ///< Of the motion, when triggers were last looked for.
    std::atomic<int> triggers_ = 0;
    std::atomic<const LivePlan*> followed_ = nullptr;
    Job job_;
    std::jthread thread_; ///< Last, so that it stops before the rest goes.
};

} // namespace rigsight
