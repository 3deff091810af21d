// An actor: a skinned mesh that plays skeletal animations while it follows a script. Units are metres,
// radians and seconds.
#pragma once

#include "core/model/kinematics/motion.h"
#include <string>

namespace rigsight {

/// The point of an animation that an actor shows at one instant.
struct ActorPhase {
    std::string file; ///< The animation's file; empty for the animation in the skin's own file.
    double scale = 1; ///< The size of a BVH file's unit.
    double seconds = 0;
    /// The distance walked. If it is set and the animation travels along X, it chooses the frame instead.
    std::optional<double> metres;
    /// Whether the root bone stays at the actor's origin, because the actor's path moves it.
    bool pinsRoot = false;

    bool operator==(const ActorPhase&) const = default;
};

struct Actor {
    struct Animation {
        std::string name;
        std::string file; ///< Empty when it was not found.
        double scale = 1;
        bool followsDistance = false; ///< SDF's `interpolate_x`.
    };
    struct Trajectory {
        std::string animation;
        double tension = 0; ///< From 0, a Catmull-Rom spline, to 1, straight lines.
        /// At least one, in order and starting at time 0. The poses are relative to the actor's own.
        std::vector<Keyframes<Pose>::Key> waypoints;
    };

    std::vector<Animation> animations;
    std::vector<Trajectory> trajectories; ///< They run one after another.
    double delay = 0;
    bool loops = true;

    /// Returns the time until the script has ended or run once.
    double duration() const;
    /// Returns the script's pose at `time`, relative to the actor's own. Under a project's `track`, which may
    /// be null, only the script's height is left.
    Pose poseAt(double time, const Track* track) const;
    ActorPhase phaseAt(double time, const Track* track) const;
    /// Returns the animation that is played while a project moves the actor; null if it has none.
    const Animation* walk() const;
};

} // namespace rigsight
