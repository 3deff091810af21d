#pragma once

// Publishes a simulated world on live ROS 2 topics, and takes commands from them.

#include "core/live/topics/traffic.h"
#include "core/ros/dds/network_options.h"

#include <map>
#include <memory>
#include <optional>

namespace rigsight {

class Assets;
struct Target;
struct World;

/// Publishes a world as ROS 2 topics from its own threads. No call blocks on a sensor or a subscriber.
class LivePublisher {
public:
    /// Publishes every sensor if `sensorIds` is empty, and uses the target of the model files if `target` is
    /// null. The clock and the world's motion start from 0. Throws Failure.
    explicit LivePublisher(const NetworkOptions& network, std::vector<std::string> sensorIds = {},
                           const Target* target = nullptr);
    ~LivePublisher();

    /// Replaces the world that is published. Commands stay in force for everything that the new world has not
    /// moved or removed.
    void show(std::shared_ptr<const World> world, std::shared_ptr<const Assets> assets);
    /// Sets the time of the world's keyframed motion. `/clock` keeps running regardless.
    void setTime(double seconds, bool playing);
    /// Sets a joint's position, in radians or metres. An empty `position` returns the joint to its keyframes,
    /// or to rest.
    void setJoint(const std::string& id, std::optional<double> position);
    /// Triggers an image from every triggered camera.
    void trigger();

    /// Returns whether all topics of the latest world have been advertised.
    bool isSettled() const;
    std::vector<TopicTraffic> traffic() const;
    /// Returns the problems that have occurred since the last call.
    Diagnostics takeProblems();

    /// The current poses and joint positions that result from commands, by model or joint id. Joint positions
    /// are in radians or metres.
    struct CommandedState {
        std::map<std::string, Pose, std::less<>> worldFromModel;
        std::map<std::string, double, std::less<>> jointPositions;
    };
    CommandedState commandedState() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace rigsight
