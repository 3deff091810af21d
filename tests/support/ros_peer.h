#pragma once

#include "core/live/topics/topic_registry.h"
#include "tests/support/scratch.h"

namespace rigsight {

/// Another node, on a loopback network of the test's own where the system allows one. Make it before any
/// publisher.
class RosPeer {
public:
    RosPeer();

    /// Both wait for the other end.
    std::shared_ptr<TopicChannel> subscribe(const std::string& topic, const std::string& type,
                                            bool latched = false);
    std::shared_ptr<TopicChannel> advertise(const std::string& topic, const std::string& type);

    /// The first message from now on for which `fits` holds. Throws after 30 s with none.
    static Json await(TopicChannel& channel, const std::function<bool(const Json&)>& fits = nullptr);

    const NetworkOptions network;

private:
    Variable domain_;

    TopicRegistry topics_;
};

/// Whether it comes to hold within 30 s.
bool comesTrue(const std::function<bool()>& condition);

} // namespace rigsight
