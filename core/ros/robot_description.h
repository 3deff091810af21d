#pragma once

// Generates the URDF that ROS knows as `robot_description`: links, joints and visuals, with no simulator
// extensions.

#include "core/ros/link_tree.h"

namespace rigsight {

struct World;

enum class DescriptionUse {
    /// The URDF is for RViz on this machine, and another node publishes every link in TF. Meshes are
    /// `file://` URIs.
    Live,
    /// The URDF is for robot_state_publisher on any machine. Meshes are `package://` URIs, and a mesh that is
    /// in no package is left out.
    Exported
};

/// Returns a URDF whose links have the names and frames of `tree`, which must not be empty. `frames` are
/// added as links without geometry.
std::string robotDescriptionOf(const World& world, const LinkTree& tree,
                               const std::vector<StaticFrame>& frames, DescriptionUse use);

} // namespace rigsight
