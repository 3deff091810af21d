#pragma once

#include "core/datasets/json.h"
#include "core/run/live/dds_node.h"
#include "core/run/live/traffic.h"

#include <chrono>
#include <deque>
#include <mutex>

namespace rigsight {

/// One topic in one direction, with a count of what passes. Threads may share it.
class Channel {
public:
    Channel(const DdsNode& node, std::string topic, std::string type, DdsEndpoint::Role role);

    const std::string& topic() const { return topic_; }
    const std::string& type() const { return type_; }
    bool isWanted() const { return endpoint_.peers() > 0; }
    void send(const Json& fields);
    /// As CDR.
    std::vector<std::string> take();
    TopicTraffic traffic() const;

private:
    void count(size_t bytes);

    std::string topic_, type_;
    DdsEndpoint endpoint_;
    mutable std::mutex mutex_;
    std::deque<std::pair<std::chrono::steady_clock::time_point, size_t>> recent_;
};

/// A node's topics. Each lasts while anything holds it, so an edit leaves subscriptions unbroken.
class TopicBoard {
public:
    TopicBoard(const NetworkOptions& options, Diagnostics& problems) : node_(options, problems) {}

    /// Throws Failure.
    std::shared_ptr<Channel> open(const std::string& topic, const std::string& type,
                                  DdsEndpoint::Role role = DdsEndpoint::Role::Writer);
    /// By name.
    std::vector<TopicTraffic> traffic() const;

private:
    DdsNode node_;
    mutable std::mutex mutex_;
    std::map<std::tuple<std::string, std::string, DdsEndpoint::Role>, std::weak_ptr<Channel>> channels_;
};

} // namespace rigsight
