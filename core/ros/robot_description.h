#pragma once

// The URDF that ROS knows as `robot_description`: links, joints and visuals, and nothing for a simulator.

#include "core/ros/link_tree.h"

namespace rigsight {

struct World;

enum class DescriptionUse {
    /// For RViz on this machine, where something else publishes every link in TF. Meshes have their paths.
    Live,
    /// For robot_state_publisher on any machine. Meshes are named by their package, and left out if in none.
    Exported
};

/// Its links have the names and the frames of the tree. `frames` are added as bare links.
std::string robotDescriptionOf(const World& world, const LinkTree& tree,
                               const std::vector<StaticFrame>& frames, DescriptionUse use);

} // namespace rigsight
