#include "core/world/target.h"

#include <algorithm>
#include <array>

namespace rigsight {

std::span<const Target> targets() {
    static constexpr std::array<Target, 6> all{{
        {"harmonic", "Gazebo Harmonic, ROS 2", Dialect::Gz, "1.11", true},
        {"classic-ros1", "Gazebo Classic, ROS 1", Dialect::Classic, "1.7", true},
        {"classic-ros2", "Gazebo Classic, ROS 2", Dialect::Classic, "1.7"},
        {"fortress", "Gazebo Fortress, ROS 2", Dialect::Gz, "1.9"},
        {"ionic", "Gazebo Ionic, ROS 2", Dialect::Gz, "1.12"},
        {"jetty", "Gazebo Jetty, ROS 2", Dialect::Gz, "1.12"},
    }};
    return all;
}

const Target* findTarget(std::string_view name) {
    const auto found = std::ranges::find(targets(), name, &Target::name);
    return found == targets().end() ? nullptr : &*found;
}

std::vector<std::string> targetNames() {
    std::vector<std::string> names;
    for (const Target& target : targets())
        names.emplace_back(target.name);
    return names;
}

std::vector<std::string> exportTargetNames() {
    std::vector<std::string> names = targetNames();
    std::erase_if(names, [](const std::string& name) { return !findTarget(name)->exported; });
    return names;
}

} // namespace rigsight
