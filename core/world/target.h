#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

/// A family of simulators that spell sensors the same way.
enum class Dialect { Gz, Classic };

/// A generation of Gazebo and ROS.
struct Target {
    std::string_view name;  ///< On the command line.
    std::string_view title; ///< In the window.
    Dialect dialect;
    std::string_view sdfVersion; ///< The newest that it reads.
    bool exported = false;       ///< Whether Rigsight writes snippets for it.
};

std::span<const Target> targets();
const Target* findTarget(std::string_view name);
std::vector<std::string> targetNames();
std::vector<std::string> exportTargetNames();

} // namespace rigsight
