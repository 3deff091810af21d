#include "core/model/target.h"

#include <algorithm>
#include <array>

namespace rigsight {

std::span<const Target> targets() {
    static constexpr std::array<Target, 6> all{{
        {"harmonic", "Gazebo Harmonic, ROS 2", Dialect::Gz, "1.11", Generation::Sim, Release::Harmonic,
         "gz_frame_id"},
        {"classic-ros1", "Gazebo Classic, ROS 1", Dialect::Classic, "1.7", Generation::Ros1},
        {"classic-ros2", "Gazebo Classic, ROS 2", Dialect::Classic, "1.7", Generation::Ros2},
        {"fortress", "Gazebo Fortress, ROS 2", Dialect::Gz, "1.9", Generation::Sim, Release::Fortress,
         "ignition_frame_id"},
        {"ionic", "Gazebo Ionic, ROS 2", Dialect::Gz, "1.12", Generation::Sim, Release::Ionic, "frame_id"},
        {"jetty", "Gazebo Jetty, ROS 2", Dialect::Gz, "1.12", Generation::Sim, Release::Jetty, "frame_id"},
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

} // namespace rigsight
