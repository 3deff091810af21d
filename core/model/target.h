#pragma once

// Targets: the combinations of Gazebo and ROS releases that a file can be written for.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

/// A family of simulators that share the same syntax for sensors.
enum class Dialect { Gz, Classic };

/// Whose plugins a simulator loads: Gazebo Classic's for ROS 1 or ROS 2, or Gazebo Sim's systems.
enum class Generation { Ros1, Ros2, Sim };

/// Gazebo releases. Each Gazebo Sim release has its major version as its value.
enum class Release { Classic = 0, Fortress = 6, Harmonic = 8, Ionic = 9, Jetty = 10 };

/// A generation of Gazebo and ROS.
struct Target {
    std::string_view name;  ///< The name used on the command line.
    std::string_view title; ///< The name shown in the window.
    Dialect dialect;
    std::string_view sdfVersion; ///< The newest SDF version that the target reads.
    Generation generation;
    Release release = Release::Classic;
    /// The child of `<sensor>` that sets the frame_id of its messages; empty for Gazebo Classic.
    std::string_view frameTag;
};

std::span<const Target> targets();
/// Returns null when no target has that name.
const Target* findTarget(std::string_view name);
std::vector<std::string> targetNames();

} // namespace rigsight
