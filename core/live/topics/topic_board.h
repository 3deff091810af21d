#pragma once

#include "core/live/topics/traffic.h"
#include "core/ros/dds/dds_node.h"
#include "core/ros/dds/graph_announcer.h"
#include "core/text/json.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>

namespace rigsight {

/// One topic in one direction, with a count of what passes. Threads may share it.
class TopicChannel {
public:
    TopicChannel(const DdsNode& node, const DdsTopic& topic, DdsEndpoint::Role role, Ros ros);

    const std::string& topic() const { return topic_; }
    const std::string& type() const { return type_; }
    bool isWanted() const { return endpoint_.peers() > 0; }
    const DdsEndpoint& endpoint() const { return endpoint_; }
    /// For a type that Rigsight knows.
    void send(const Json& fields);
    void sendCdr(std::string cdr);
    /// As CDR.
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

/// A node's topics. Each lasts while anything holds it, so an edit leaves subscriptions unbroken.
class TopicRegistry {
public:
    /// `name` is the node's. Throws Failure.
    TopicRegistry(const NetworkOptions& options, std::string name)
        : node_(options), announcer_(node_, std::move(name)) {}

    /// Whose messages the channels have that are opened from now on.
    void setRelease(Ros ros) { ros_ = ros; }
    /// For a type that Rigsight knows. Throws Failure.
    std::shared_ptr<TopicChannel> open(const std::string& topic, const std::string& type,
                                       DdsEndpoint::Role role = DdsEndpoint::Role::Writer);
    /// For any type. Throws Failure.
    std::shared_ptr<TopicChannel> open(const DdsTopic& topic, DdsEndpoint::Role role);
    /// Brings ROS's graph up to date. Call it several times a second.
    void announce();
    /// The types, as `package/Name`, that others publish on a topic.
    std::set<std::string> typesPublishedOn(const std::string& topic);
    /// By name.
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

/// The release that subscribers are taken to have: that of `target` if there is one, else `ROS_DISTRO`'s,
/// else `otherwise`.
Ros subscribersRelease(const Target* target, Ros otherwise);

} // namespace rigsight
