#pragma once

#include "core/live/topics/traffic.h"
#include "core/ros/dds/network_options.h"

#include <map>
#include <memory>
#include <optional>

namespace rigsight {

class Assets;
struct Target;
struct World;

/// Publishes a world as ROS 2 topics, on threads of its own. No call waits for a sensor or a subscriber.
class LivePublisher {
public:
    /// With no `sensorIds`, every sensor. With no `target`, that of the files. The clock and the world's
    /// motion start from 0. Throws Failure.
    explicit LivePublisher(const NetworkOptions& network, std::vector<std::string> sensorIds = {},
                           const Target* target = nullptr);
    ~LivePublisher();

    /// In place of the last. Commands stay in force for all that has not been moved or removed.
    void show(std::shared_ptr<const World> world, std::shared_ptr<const Assets> assets);
    /// Of the world's own motion. The clock runs on regardless.
    void setTime(double seconds, bool playing);
    /// Empty leaves the joint to its keyframes, or at rest.
    void setJoint(const std::string& id, std::optional<double> position);
    /// Fires every triggered camera.
    void trigger();

    /// Whether all the topics of the last world are there.
    bool isSettled() const;
    std::vector<TopicTraffic> traffic() const;
    /// Those that are new since the last call.
    Diagnostics takeProblems();

    /// Where commands have put things by now, by id.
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
