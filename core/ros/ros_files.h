// The files that ROS needs beside a model.
#pragma once

#include "core/gazebo/topics.h"

namespace rigsight {

/// Gazebo Sim gives a depth camera's points X forward and stamps them with the optical frame. So ROS gets
/// that cloud under Gazebo's own name only, and one that is made from the depth image under the name that it
/// had. `topics` are one sensor's.
std::vector<Topic> withUprightCloud(std::vector<Topic> topics);

/// For ros_gz_bridge, with the clock.
std::string bridgeYaml(const std::vector<Topic>& topics, const Target& target);

std::string rvizConfig(const std::vector<Topic>& topics, const std::string& fixedFrame, const Target& target);

/// As the target's ROS writes a topic's type.
std::string rosTypeOf(const Topic& topic, const Target& target);

} // namespace rigsight
