#pragma once

// The command-line options and setup shared by the verbs that publish ROS 2 topics.

#include "app/command_line.h"
#include "core/live/topics/traffic.h"
#include "core/model/target.h"
#include "core/ros/dds/network_options.h"

namespace rigsight {

class PublishingArguments {
public:
    /// Returns the verb's `own` options, followed by `--interface` and `--target`.
    std::vector<Option> after(std::vector<Option> own);

    /// Returns the network options, and reports where the environment overrides them. After this call, Ctrl-C
    /// only sets `isInterrupted`. Throws Failure.
    const NetworkOptions& start();

    /// Returns the target given with `--target`, or null if there is none.
    const Target* target() const { return findTarget(target_); }
    /// Prints the topics, unless they are the same as last time.
    void list(const std::vector<TopicTraffic>& topics);

private:
    std::string interface_, target_;
    NetworkOptions network_;
    std::vector<std::vector<std::string>> listed_;
};

} // namespace rigsight
