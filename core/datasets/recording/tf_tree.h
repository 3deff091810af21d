#pragma once

#include "core/datasets/dataset_frame.h"
#include "core/model/placement.h"
#include "core/ros/link_tree.h"

#include <set>

namespace rigsight {

class Timeline;

/// The TF tree of the models that carry the recorded sensors, from a frame named `world`.
class RosTree {
public:
    /// Fills in the setup's fixed transforms and frames, and its sensors' topics: the file's own names where
    /// they are true and distinct.
    RosTree(const World& world, DatasetSetup& setup);

    std::vector<FrameTransform> movingTransforms(const Placement& placement) const;
    /// Of each drive plugin and, on `/odom`, of a robot that has no odometry of its own.
    std::vector<DriveOdometry> odometryAt(const Timeline& timeline) const;
    /// On each plugin's topic, and on `/joint_states` for the other models. `world` is the timeline's.
    std::vector<JointStates> jointStatesAt(const World& world, const Timeline& timeline) const;
    const LinkTree& links() const { return links_; }

private:
    struct Edge {
        std::string parent, child;
        int parentLink; ///< `none` for the world.
        int childLink;  ///< `none` for a model's own frame.
        int childModel = none;
        Pose parentFromWorld =
            Pose::Identity(); ///< With no parent link: an odometry frame's, which stands still.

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
    /// The frame of one camera's, or another sensor's, readings. It is added on first use.
    const std::string& frameOf(const Sensor& sensor, int repeat, DatasetSetup& setup);
    std::string freshName(const std::string& wanted);

    std::vector<Edge> moving_;
    LinkTree links_;
    std::vector<Drive> drives_;
    std::vector<JointTopic> jointTopics_;
    std::map<std::pair<const Sensor*, int>, std::string> sensorFrames_;
    std::set<std::string> names_{"world"};
    std::map<std::string, std::pair<int, Pose>>
        frames_; ///< Each one's rigid body, and its pose in the world.
};

} // namespace rigsight
