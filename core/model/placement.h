#pragma once

#include "core/model/bodies.h"
#include "core/model/sensor.h"

namespace rigsight {

struct World;

/// Motion at a steady velocity along a model's own axes, as a Twist commands.
struct Twist {
    double since = 0; ///< In seconds.
    Pose worldFromStart = Pose::Identity();
    Vec3 velocity = Vec3::Zero(), angularVelocity = Vec3::Zero();

    Pose at(double time) const;
};

/// Changes laid over a world without touching its text, each by the entity's id.
struct Overrides {
    std::map<std::string, Pose, std::less<>> worldFromModel;
    std::map<std::string, Twist, std::less<>> twists; ///< These win over any other pose of their model.
    std::map<std::string, double, std::less<>> jointPositions; ///< In radians or metres.
    std::map<std::string, Settings, std::less<>> sensorSettings;
    /// Links that are being dragged, by index, and their motion in the world frame.
    std::vector<int> draggedLinks;
    Pose drag = Pose::Identity();
    double time = 0; ///< In seconds, along the world's motion.
    /// More times at which triggered cameras fire.
    std::vector<double> triggers;

    /// The sensor's settings with any overridden ones replaced.
    Settings settingsOf(const Sensor& sensor) const;
};

/// Where everything stands at one instant. The lists match the World's.
struct Placement {
    std::vector<Pose> worldFromModel;
    std::vector<Pose> worldFromLink;
    /// Links that fixed joints hold together share a number.
    std::vector<int> bodyOfLink;
};

/// Its own where overridden or keyframed, else what its leaders give it.
double jointPositionOf(const World& world, const Joint& joint, const Overrides& overrides);

Placement place(const World& world, const Overrides& overrides = {});

} // namespace rigsight
