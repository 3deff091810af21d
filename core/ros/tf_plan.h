#pragma once

// Plans how an exported launch file publishes every frame of a robot in TF.

#include "core/gazebo/topics.h"
#include "core/ros/link_tree.h"

namespace rigsight {

constexpr std::string_view robotDescriptionFile = "robot_description.xml";

struct TfPlan {
    std::string root;                ///< The root frame of the TF tree.
    std::vector<StaticFrame> frames; ///< The frames that each get a static_transform_publisher.
    /// The URDF for robot_state_publisher, which publishes TF only if `frames` is empty.
    std::string description;
    std::string jointStates = "/joint_states";
    /// True if nothing else publishes joint states, so joint_state_publisher must hold the joints at
    /// rest.
    bool needsJointStates = false;
};

/// Plans TF for the top-level `models`, which must have at least one link. `added` are the frames that the
/// export creates, and `topics` are all its topics. `isUrdf` says whether the exported model is a URDF.
TfPlan tfPlanOf(const World& world, const std::set<int>& models, std::vector<StaticFrame> added,
                const std::vector<Topic>& topics, const Target& target, bool isUrdf);

} // namespace rigsight
