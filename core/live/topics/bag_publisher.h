#pragma once

#include "core/base/files/files.h"
#include "core/live/topics/traffic.h"
#include "core/ros/dds/network_options.h"

#include <memory>

namespace rigsight {

struct Target;

struct ReplayOptions {
    double rate = 1; ///< Seconds of the bag for each real second.
    bool loops = false;
    const Target* target =
        nullptr; ///< Whose messages those of a ROS 1 bag become; null for `ROS_DISTRO`'s or Jazzy's.
};

/// Sends a bag's messages to ROS 2 topics at the pace that they were logged, with `/clock`, from a thread of
/// its own. Those of ROS 1 are converted.
class BagPublisher {
public:
    /// Playing starts after a second, in which subscribers find the topics. Throws Failure.
    BagPublisher(const fs::path& bag, const NetworkOptions& network, const ReplayOptions& options);
    ~BagPublisher();

    bool isFinished() const;
    std::vector<TopicTraffic> traffic() const;
    /// The problems that are new since the last call.
    Diagnostics takeProblems();

private:
    class Player;

    std::unique_ptr<Player> player_;
};

} // namespace rigsight
