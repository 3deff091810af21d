#pragma once

// Derives the TF frames, odometry and joint states that bags and live topics publish.

#include "core/datasets/dataset_frame.h"
#include "core/model/kinematics/placement.h"
#include "core/ros/link_tree.h"

#include <set>

namespace rigsight {

class Timeline;

/// The TF tree of the models that carry the recorded sensors, rooted at a frame named `world`.
class TfTree {
public:
    /// Fills in the setup's static transforms, frames and sensor topics. Names from the model file are used
    /// where they are correct and unique.
    TfTree(const World& world, DatasetSetup& setup);

    std::vector<FrameTransform> movingTransforms(const Placement& placement) const;
    /// Returns the odometry of each drive plugin and, on `/odom`, of a robot that has no odometry of its own.
    std::vector<DriveOdometry> odometryAt(const Timeline& timeline) const;
    /// Returns the joint states for each plugin's topic, and on `/joint_states` for the other models. `world`
    /// must be the timeline's world.
    std::vector<JointStates> jointStatesAt(const World& world, const Timeline& timeline) const;
    const LinkTree& links() const { return links_; }

private:
    struct Edge {
        std::string parent, child;
        int parentLink; ///< `none` if the parent is the world or an odometry frame.
        int childLink;  ///< `none` if the child is a model's own frame.
        int childModel = none;
        /// Used if there is no parent link. It is the identity, except for an odometry frame, which is
        /// static.
        Pose parentFromWorld = Pose::Identity();

        FrameTransform in(const Placement& placement) const;
    };

    struct Drive {
        std::string topic;
        Edge edge;
        Vec3 variances = Vec3::Zero();
    };
    struct JointTopic {
        std::string name;
        bool isStated;
        std::vector<int> joints;
    };

    void addLinks(const World& world, DatasetSetup& setup);
    void addDrives(const World& world, DatasetSetup& setup);
    void addOwnOdometry(const World& world, const DatasetSetup& setup);
    void addJoints(const World& world);
    /// Returns the frame_id of a sensor's readings, or of its camera number `repeat`. The frame is added on
    /// first use.
    const std::string& frameOf(const Sensor& sensor, int repeat, DatasetSetup& setup);
    std::string freshName(const std::string& wanted);

    std::vector<Edge> moving_;
    LinkTree links_;
    std::vector<Drive> drives_;
    std::vector<JointTopic> jointTopics_;
    std::map<std::pair<const Sensor*, int>, std::string> sensorFrames_;
    std::set<std::string> names_{"world"};
    std::map<std::string, std::pair<int, Pose>>
        frames_; ///< The rigid body and world pose of each frame, by name.
};

} // namespace rigsight
