#pragma once

#include "core/model/ros_names.h"
#include "core/ros/dds/dds_node.h"

namespace rigsight {

/// Tells ROS 2's graph of a node and its endpoints, on `ros_discovery_info`, so that `ros2 node list` shows
/// it.
class GraphAnnouncer {
public:
    /// Throws Failure.
    GraphAnnouncer(const DdsNode& node, std::string name) : node_(node), name_(std::move(name)) {}

    /// Sends them if anything has changed. The message differs between Humble and Jazzy, and the wrong one
    /// can crash a node, so it is that of the nodes that listen; `expected` is for listeners that are no ROS
    /// node.
    void announce(const std::vector<DdsGuid>& readers, const std::vector<DdsGuid>& writers, Ros expected);

private:
    const DdsNode& node_;
    std::string name_;
    std::unique_ptr<DdsEndpoint> writer_;
    std::string sent_;
};

} // namespace rigsight
