#include "core/world/target.h"

#include <algorithm>
#include <array>

namespace rigsight {

std::span<const Target> targets() {
    static constexpr std::array<Target, 2> all{{
        {"harmonic", "Gazebo Harmonic, ROS 2", Dialect::Gz, "1.11"},
        {"classic-ros1", "Gazebo Classic, ROS 1", Dialect::Classic, "1.7"},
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
