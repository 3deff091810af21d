#pragma once

// Forward kinematics: the world poses of all models and links at one time, with any overrides applied.

#include "core/model/actor.h"
#include "core/model/kinematics/bodies.h"
#include "core/model/sensor.h"

namespace rigsight {

struct World;

/// Motion at a constant velocity in the model's own frame, as a ROS Twist message commands.
struct Twist {
    double since = 0; ///< The time at which the model is at `worldFromStart`, in seconds.
    Pose worldFromStart = Pose::Identity();
    /// In m/s and rad/s.
    Vec3 velocity = Vec3::Zero(), angularVelocity = Vec3::Zero();

    /// Returns the model's pose in the world frame at `time`, in seconds.
    Pose at(double time) const;
};

/// Temporary changes to a world that leave its files untouched. The maps are keyed by entity id.
struct Overrides {
    std::map<std::string, Pose, std::less<>> worldFromModel;
    /// A twist takes precedence over any other pose of its model.
    std::map<std::string, Twist, std::less<>> twists;
    std::map<std::string, double, std::less<>> jointPositions; ///< In radians or metres.
    std::map<std::string, Settings, std::less<>> sensorSettings;
    /// Links that are being dragged, by index, and their motion in the world frame.
    std::vector<int> draggedLinks;
    Pose drag = Pose::Identity();
    double time = 0; ///< The simulation time, in seconds.
    /// Additional trigger times for triggered cameras, in seconds.
    std::vector<double> triggers;

    /// The sensor's settings with any overridden ones replaced.
    Settings settingsOf(const Sensor& sensor) const;
};

/// The poses of all models and links at one instant. The lists are indexed like the World's.
struct Placement {
    std::vector<Pose> worldFromModel;
    std::vector<Pose> worldFromLink;
    /// The rigid body of each link. Links joined by fixed joints have the same number.
    std::vector<int> bodyOfLink;
    std::map<int, ActorPhase> actors; ///< By the index of the actor's model.
};

/// Returns a joint's position in radians or metres: its overridden or keyframed value, else the angle through
/// which it has rolled as a wheel, else the value derived from the joint that it mimics, else 0.
double jointPositionOf(const World& world, const Joint& joint, const Overrides& overrides);

Placement place(const World& world, const Overrides& overrides = {});

} // namespace rigsight
