#pragma once

// What ROS accepts as a name, and which release of ROS goes with a target.

#include "core/model/target.h"

namespace rigsight {

/// The generations of ROS whose messages differ. Jazzy stands for Iron and all later releases.
enum class Ros { Noetic, Humble, Jazzy };

/// The ROS 2 that a target's Gazebo is released with; Jazzy for a target of ROS 1.
Ros ros2ReleaseOf(const Target& target);
/// By a name such as `ROS_DISTRO` has; empty for no release of ROS 2.
std::optional<Ros> ros2ReleaseNamed(std::string_view distribution);

/// `geometry_msgs/Twist`, or `TwistStamped` for the releases whose navigation stack sends that.
std::string velocityCommandTypeOf(const Target& target);

/// A name made into one segment of a topic: letters, digits and single underscores, with a letter first.
std::string rosNameOf(std::string_view name);
/// A topic from the root that rclcpp accepts. Segments that are valid already stay as they are.
std::string rosTopicOf(std::string_view name);

/// The last segment of the topic for a role, where the file names no topic.
std::string defaultTopicLeafOf(const std::string& role);

constexpr std::string_view fixedTransformsTopic = "/tf_static";

/// Letters, digits and underscores, which ROS accepts in any name.
std::string identifierFor(std::string_view name);

} // namespace rigsight
