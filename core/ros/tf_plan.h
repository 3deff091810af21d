#pragma once

// How an exported launch file gets every frame of a robot into TF.

#include "core/gazebo/topics.h"
#include "core/ros/link_tree.h"

namespace rigsight {

constexpr std::string_view robotDescriptionFile = "robot_description.xml";

struct TfPlan {
    std::string root;                ///< The frame that all others hang from.
    std::vector<StaticFrame> frames; ///< Each gets a static_transform_publisher.
    std::string
        description; ///< The URDF for robot_state_publisher, which gives TF unless there are `frames`.
    std::string jointStates = "/joint_states";
    bool needsJointStates =
        false; ///< Nothing publishes them, so joint_state_publisher holds the joints at rest.
};

/// For the outermost `models`, which must have a link. `added` are the frames that the export makes, and
/// `topics` all that it publishes. `isUrdf` is whether the exported text is.
TfPlan tfPlanOf(const World& world, const std::set<int>& models, std::vector<StaticFrame> added,
                const std::vector<Topic>& topics, const Target& target, bool isUrdf);

} // namespace rigsight
