#pragma once

// Generates the launch files that start the ROS nodes needed beside the simulator.

#include "core/ros/tf_plan.h"

namespace rigsight {

/// Returns a ROS 2 launch file in Python. It starts ros_gz_bridge with the configuration file `bridgeName`
/// from the same folder, unless that name is empty; a depth_image_proc node for each point cloud that is
/// computed from a depth image; and the nodes that `tf` needs.
std::string launchFile(const std::string& bridgeName, const std::vector<Topic>& topics, const TfPlan& tf);

/// Returns a ROS 1 launch file. It requires `tf.description`, which a plan for ROS 1 always has.
std::string ros1LaunchFile(const TfPlan& tf);

} // namespace rigsight
