#pragma once

// Publishes the live topics of one sensor.

#include "core/base/threads/parallel.h"
#include "core/live/topics/live_state.h"
#include "core/live/topics/topic_registry.h"

#include <thread>

namespace rigsight {

struct RosMessage;

/// Publishes one sensor from its own thread, so that a slow sensor does not delay the others.
class SensorFeed {
public:
    SensorFeed(std::string sensorId, LiveState& liveState, TopicRegistry& registry);
    ~SensorFeed();

    /// Requests one image. Has no effect unless the sensor is a triggered camera.
    void trigger() { ++triggers_; }
    /// Returns whether the feed has switched its topics to those of `plan`.
    bool follows(const LivePlan* plan) const { return followed_ == plan; }

private:
    /// The expensive outputs, each of which is computed only while a subscriber needs it.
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
    void publishSample(const LiveMoment& moment, double seconds);
    void measure(const LiveMoment& moment, double seconds, Effort effort,
                 const std::function<void(const RosMessage&)>& take) const;

    std::string sensorId_;
    LiveState& liveState_;
    TopicRegistry& registry_;
    std::shared_ptr<const LivePlan> plan_;
    /// The sensor in `plan_`; null if an edit has removed it.
    const RecordedSensor* recorded_ = nullptr;
    std::map<std::string, Outlet> outlets_; ///< The open publishers, by topic name.
    std::shared_ptr<TopicChannel> transforms_, triggerTopic_;
    uint64_t number_ = 0;
    /// The motion's time at the last check for triggers, in seconds.
    std::optional<double> lastTime_;
    std::atomic<int> triggers_ = 0;
    std::atomic<const LivePlan*> followed_ = nullptr;
    Job job_;
    /// Declared last, so that the thread stops before the other members are destroyed.
    std::jthread thread_;
};

} // namespace rigsight
