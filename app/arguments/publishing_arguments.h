#pragma once

#include "app/verb.h"
#include "core/live/topics/traffic.h"
#include "core/ros/dds/network_options.h"

namespace rigsight {

struct Target;

/// What the verbs that publish ROS 2 topics share.
class PublishingArguments {
public:
    /// The verb's `own` options, then these.
    std::vector<Option> after(std::vector<Option> own);

    /// Reports what the environment changes. From here on, Ctrl-C only sets `isInterrupted`. Throws Failure.
    const NetworkOptions& start();

    /// Null where none was given.
    const Target* target() const;
    /// Prints the topics, unless they are the same as last time.
    void list(const std::vector<TopicTraffic>& topics);

private:
    std::string interface_, target_;
    NetworkOptions network_;
    std::vector<std::vector<std::string>> listed_;
};

} // namespace rigsight
