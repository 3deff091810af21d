#pragma once

#include "core/datasets/dataset_frame.h"
#include "core/world/placement.h"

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
    std::vector<DriveOdometry> odometryAt(const Timeline& timeline) const;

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

    void addLinks(const World& world, DatasetSetup& setup);
    void addDrives(const World& world, DatasetSetup& setup);
    std::string frameFor(const RecordedSensor& recorded, const std::string& stated, const std::string& eye,
                         const Pose& worldFromData, DatasetSetup& setup);
    std::string freshName(const std::string& wanted);

    std::vector<Edge> moving_;
    std::vector<std::pair<std::string, Edge>> drives_; ///< By topic.
    std::set<std::string> names_{"world"};
    std::map<std::string, std::pair<int, Pose>>
        frames_; ///< Each one's rigid body, and its pose in the world.
};

} // namespace rigsight
