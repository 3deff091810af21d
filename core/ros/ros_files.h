#pragma once

// Generates the ros_gz_bridge and RViz configuration files that are exported with a model.

#include "core/gazebo/topics.h"

namespace rigsight {

/// Returns one sensor's `topics` with a correctly oriented point cloud added. Gazebo Sim publishes a depth
/// camera's points with X forward, but stamps them with the optical frame. So that cloud is bridged under
/// Gazebo's own topic name only, and a cloud computed from the depth image takes its ROS name.
std::vector<Topic> withOpticalFrameCloud(std::vector<Topic> topics);

/// Returns the ros_gz_bridge configuration for the topics and `/clock`.
std::string bridgeYaml(const std::vector<Topic>& topics, const Target& target);

std::string rvizConfig(const std::vector<Topic>& topics, const std::string& fixedFrame, const Target& target);

/// Returns the topic's message type as the target's ROS spells it: `package/Name` or `package/msg/Name`.
std::string rosTypeOf(const Topic& topic, const Target& target);

} // namespace rigsight
