#pragma once

// Opens, shares and monitors the topics of a ROS 2 node.

#include "core/live/topics/traffic.h"
#include "core/ros/dds/dds_node.h"
#include "core/ros/dds/graph_announcer.h"
#include "core/text/json.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>

namespace rigsight {

/// A publisher or subscriber on one topic, which measures its traffic. Thread-safe.
class TopicChannel {
public:
    TopicChannel(const DdsNode& node, const DdsTopic& topic, DdsEndpoint::Role role, Ros ros);

    const std::string& topic() const { return topic_; }
    const std::string& type() const { return type_; }
    bool isWanted() const { return endpoint_.peers() > 0; }
    const DdsEndpoint& endpoint() const { return endpoint_; }
    /// Encodes and publishes a message. The type must be one that `MessageType::known` has.
    void send(const Json& fields);
    void sendCdr(std::string cdr);
    /// Returns the messages received since the last call, serialised as CDR.
    std::vector<std::string> take();
    TopicTraffic traffic() const;

private:
    void count(size_t bytes);

    std::string topic_, type_;
    Ros ros_;
    DdsEndpoint endpoint_;
    mutable std::mutex mutex_;
    std::deque<std::pair<std::chrono::steady_clock::time_point, size_t>> recent_;
};

/// The topics of one node. A channel stays open while anything holds it, so an edit of the world does not
/// break subscriptions.
class TopicRegistry {
public:
    /// `name` is the node's name. Throws Failure.
    TopicRegistry(const NetworkOptions& options, std::string name)
        : node_(options), announcer_(node_, std::move(name)) {}

    /// Sets the ROS release whose message definitions are used by the channels opened from now on.
    void setRelease(Ros ros) { ros_ = ros; }
    /// Opens a channel, or shares one that is open, for a type that `MessageType::known` has. Throws Failure.
    std::shared_ptr<TopicChannel> open(const std::string& topic, const std::string& type,
                                       DdsEndpoint::Role role = DdsEndpoint::Role::Writer);
    /// Opens a channel, or shares one that is open, for any type. Throws Failure.
    std::shared_ptr<TopicChannel> open(const DdsTopic& topic, DdsEndpoint::Role role);
    /// Announces the open channels to the ROS graph. Call it several times a second.
    void announce();
    /// Returns the types, as `package/Name`, that other nodes publish on a topic.
    std::set<std::string> typesPublishedOn(const std::string& topic);
    /// Returns the traffic of each open channel, sorted by topic name.
    std::vector<TopicTraffic> traffic() const;

private:
    DdsNode node_;
    GraphAnnouncer announcer_;
    std::atomic<Ros> ros_ = Ros::Jazzy;
    mutable std::mutex mutex_;
    std::map<std::tuple<std::string, std::string, std::string, DdsEndpoint::Role>,
             std::weak_ptr<TopicChannel>>
        channels_;
};

/// Returns the ROS release that subscribers are assumed to run: that of `target` if it is not null, else the
/// one in `ROS_DISTRO`, else `otherwise`.
Ros subscribersRelease(const Target* target, Ros otherwise);

} // namespace rigsight
