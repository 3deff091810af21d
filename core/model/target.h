#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

/// A family of simulators that spell sensors the same way.
enum class Dialect { Gz, Classic };

/// Whose plugins a simulator loads: Gazebo Classic's for ROS 1 or ROS 2, or Gazebo Sim's systems.
enum class Generation { Ros1, Ros2, Sim };

/// Gazebo Sim's, by their version.
enum class Release { Classic = 0, Fortress = 6, Harmonic = 8, Ionic = 9, Jetty = 10 };

/// A generation of Gazebo and ROS.
struct Target {
    std::string_view name;  ///< On the command line.
    std::string_view title; ///< In the window.
    Dialect dialect;
    std::string_view sdfVersion; ///< The newest that it reads.
    Generation generation;
    Release release = Release::Classic;
    std::string_view frameTag; ///< In a `<sensor>`, the element that names the frame of its readings.
};

std::span<const Target> targets();
const Target* findTarget(std::string_view name);
std::vector<std::string> targetNames();

} // namespace rigsight
