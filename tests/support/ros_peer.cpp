#include "tests/support/ros_peer.h"

#include "core/ros/messages/message_type.h"

#include <net/if.h>
#include <sched.h>

#include <sys/ioctl.h>
#include <thread>
#include <unistd.h>

namespace rigsight {
namespace {

/// For this thread, and those that it starts. Without the right to one, a domain that is seldom used must do.
NetworkOptions privateNetwork() {
    if (unshare(CLONE_NEWNET) == 0) {
        ifreq loopback{.ifr_ifrn = {"lo"}, .ifr_ifru = {.ifru_flags = IFF_UP}};
        const int control = socket(AF_INET, SOCK_DGRAM, 0);
        ioctl(control, SIOCSIFFLAGS, &loopback);
        close(control);
    }
    return {.domain = 70 + getpid() % 30};
}

std::shared_ptr<TopicChannel> matched(std::shared_ptr<TopicChannel> channel) {
    if (!comesTrue([&] { return channel->isWanted(); }))
        throw std::runtime_error("nothing is at the other end of " + channel->topic());
    return channel;
}

} // namespace

RosPeer::RosPeer()
    : network(privateNetwork()),
      domain_("ROS_DOMAIN_ID", std::to_string(network.domain)),
      topics_(network, "peer") {}

std::shared_ptr<TopicChannel> RosPeer::subscribe(const std::string& topic, const std::string& type,
                                                 bool latched) {
    return matched(
        topics_.open(topic, type, latched ? DdsEndpoint::Role::LatchedReader : DdsEndpoint::Role::Reader));
}

std::shared_ptr<TopicChannel> RosPeer::advertise(const std::string& topic, const std::string& type) {
    return matched(topics_.open(topic, type));
}

Json RosPeer::await(TopicChannel& channel, const std::function<bool(const Json&)>& fits) {
    Json found;
    const auto arrives = [&] {
        return std::ranges::any_of(channel.take(), [&](const std::string& cdr) {
            found = MessageType::known(channel.type(), Ros::Jazzy).decode(cdr);
            return !fits || fits(found);
        });
    };
    if (!comesTrue(arrives))
        throw std::runtime_error("no such message came on " + channel.topic());
    return found;
}

bool comesTrue(const std::function<bool()>& condition) {
    for (int round = 0; round < 6000; ++round) {
        if (condition())
            return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return false;
}

} // namespace rigsight
