#pragma once

// The launch files that start what ROS needs beside the simulator.

#include "core/ros/tf_plan.h"

namespace rigsight {

/// For ROS 2, in Python. It starts the bridge with the file of that name beside it, unless the name is empty;
/// a depth_image_proc node for each upright cloud; and what `tf` needs.
std::string launchFile(const std::string& bridgeName, const std::vector<Topic>& topics, const TfPlan& tf);

/// For ROS 1, whose plan always has a description.
std::string ros1LaunchFile(const TfPlan& tf);

} // namespace rigsight
