#pragma once

// Replays a bag on live ROS 2 topics.

#include "core/base/files/files.h"
#include "core/live/topics/traffic.h"
#include "core/ros/dds/network_options.h"

#include <memory>

namespace rigsight {

struct Target;

struct ReplayOptions {
    double rate = 1; ///< The playback speed, in seconds of the bag per real second.
    bool loops = false;
    /// The target to whose message definitions a ROS 1 bag is converted; null for the release in
    /// `ROS_DISTRO`, or else Jazzy.
    const Target* target = nullptr;
};

/// Publishes a bag's messages and `/clock` on ROS 2 topics at the recorded pace, from its own thread. ROS 1
/// messages are converted.
class BagPublisher {
public:
    /// Playback starts after one second, which lets subscribers discover the topics. Throws Failure.
    BagPublisher(const fs::path& bag, const NetworkOptions& network, const ReplayOptions& options);
    ~BagPublisher();

    bool isFinished() const;
    std::vector<TopicTraffic> traffic() const;
    /// Returns the problems that have occurred since the last call.
    Diagnostics takeProblems();

private:
    class Player;

    std::unique_ptr<Player> player_;
};

} // namespace rigsight
