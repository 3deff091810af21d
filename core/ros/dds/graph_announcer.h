#pragma once

// Makes a DDS participant appear as a node in the ROS 2 graph.

#include "core/model/ros_names.h"
#include "core/ros/dds/dds_node.h"

namespace rigsight {

/// Announces a node and its endpoints on `ros_discovery_info`, so that `ros2 node list` shows the node.
class GraphAnnouncer {
public:
    /// Throws Failure.
    GraphAnnouncer(const DdsNode& node, std::string name) : node_(node), name_(std::move(name)) {}

    /// Publishes the endpoints if anything has changed. The message's layout differs between Humble and
    /// Jazzy, and the wrong one can crash a node, so the release of the listening ROS nodes is used.
    /// `expected` is the release to use if no listener is a ROS node.
    void announce(const std::vector<DdsGuid>& readers, const std::vector<DdsGuid>& writers, Ros expected);

private:
    const DdsNode& node_;
    std::string name_;
    std::unique_ptr<DdsEndpoint> writer_;
    std::string sent_;
};

} // namespace rigsight
