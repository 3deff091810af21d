#pragma once

// What ROS accepts as a name, and which release of ROS goes with a target.

#include "core/model/target.h"

namespace rigsight {

/// The generations of ROS whose messages differ. Jazzy stands for Iron and all later releases.
enum class Ros { Noetic, Humble, Jazzy };

/// Returns the ROS 2 release that goes with a target's Gazebo; Jazzy for a ROS 1 target.
Ros ros2ReleaseOf(const Target& target);
/// Returns the release for a `ROS_DISTRO` value; nullopt for an empty name or a ROS 1 distribution.
std::optional<Ros> ros2ReleaseNamed(std::string_view distribution);

/// Returns `geometry_msgs/Twist`, or `TwistStamped` for the releases whose navigation stack sends that.
std::string velocityCommandTypeOf(const Target& target);

/// Converts a name to one segment of a topic: letters, digits and single underscores, with a letter first.
std::string rosNameOf(std::string_view name);
/// Converts a name to an absolute topic that rclcpp accepts. Segments that are already valid do not change.
std::string rosTopicOf(std::string_view name);

/// Returns the last segment of the topic for an output role, for use where the file names no topic.
std::string defaultTopicLeafOf(const std::string& role);

constexpr std::string_view fixedTransformsTopic = "/tf_static";

/// Converts a name to letters, digits and underscores, which ROS accepts in any name.
std::string identifierFor(std::string_view name);

} // namespace rigsight
