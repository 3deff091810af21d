#pragma once

// How models and joints move. There is no physics: each pose is a function of time alone. Units are metres,
// radians and seconds, and positions are in the world frame unless stated otherwise.

#include "core/base/geometry.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rigsight {

class Odometry;

/// A cubic curve with the given ends and tangents, over the parameter 0 to 1.
struct HermiteCurve {
    Vec3 start, startTangent, end, endTangent;

    Vec3 pointAt(double s) const;
    Vec3 tangentAt(double s) const;
};

/// A value animated by keyframes. Unless it loops, it is constant before the first key and after the last.
template <typename Value>
struct Keyframes {
    struct Key {
        double time = 0; ///< In seconds.
        Value value;
    };
    std::vector<Key> keys; ///< Sorted by time. `valueAt` needs at least one key.
    /// Interpolates with a cubic that starts and ends at rest, instead of linearly.
    bool smooth = false;
    bool loops = false;
};

double valueAt(const Keyframes<double>& keyframes, double time);
/// Returns the pose at `time`. Rotation between two keys takes the shortest arc.
Pose valueAt(const Keyframes<Pose>& keyframes, double time);

/// A horizontal circle, counter-clockwise from above unless the period is negative.
struct Orbit {
    Vec3 centre = Vec3::Zero();
    double radius = 1;
    double height = 0;  ///< The height above the centre.
    double period = 10; ///< In seconds.
    double start = 0;   ///< The angle from +X at time 0.
};

/// A route as the user states it.
struct RoutePlan {
    std::vector<Vec3> points;
    double speed = 0.5; ///< In m/s.
    double turnRadius = 0;
    bool closed = false; ///< A closed route returns to its first point and repeats.
    /// Whether the points have no height, so that the model keeps its own.
    bool isFlat = false;
};

/// Straight legs between points, joined by arcs and travelled at one speed.
class Route {
public:
    /// Each arc shrinks to fit its legs. The plan must have a point.
    explicit Route(RoutePlan plan);

    const RoutePlan& plan() const { return plan_; }
    /// Returns the position and the direction of travel. On a vertical leg the direction leans very slightly
    /// towards the previous heading, so that yaw stays defined.
    std::pair<Vec3, Vec3> at(double time) const;
    double duration() const { return length_ / plan_.speed; }

private:
    struct Stretch {
        double from; ///< In metres along the route.
        Vec3 start, direction;
        /// Points to the centre of an arc, with length 1 / radius; zero on a straight leg.
        Vec3 curvature;
    };
    RoutePlan plan_;
    std::vector<Stretch> stretches_;
    double length_ = 0;
};

/// Recorded poses of a model.
struct Trajectory {
    std::shared_ptr<const Keyframes<Pose>> poses; ///< Never null.
    /// If true, the poses are relative to the model's own position and yaw, and not to the world.
    bool startsAtModel = true;
};

/// A wheel that rolls on the ground as its model moves.
struct Wheel {
    int joint = -1;
    /// The joint's angle is the dot product of this with the model's `Odometry`.
    Vec3 anglePerTravel = Vec3::Zero();
};

/// Motion along a lane of the world's road.
struct LaneDrive {
    /// Returns the position on the ground and the direction of travel.
    std::function<std::pair<Vec2, Vec2>(double time)> at;
    double duration = 0;
    /// The Z of the model's origin. When unset, the model keeps its Z at rest.
    std::optional<double> height;
    bool closed = false; ///< Whether the road is a loop, so that the drive repeats.
};

/// Turns a model so that it faces something.
struct LookAt {
    /// The target, in the frame of `model`, or in the world frame when `model` is -1.
    Vec3 point = Vec3::Zero();
    int model = -1;
    /// The index of the sensor whose axis is aimed; -1 aims the model's own +X.
    int sensor = -1;
    bool level = false; ///< Turns only about the vertical.
};

/// What moves one model. Its poses are in the world frame.
struct Track {
    std::variant<std::monostate, Keyframes<Pose>, Orbit, Route, LaneDrive, Trajectory> path;
    /// The model's orientation on an orbit or a route. `Travel` faces the direction of travel and stays
    /// level, `Slope` also pitches with the path, and `Fixed` keeps the model's own orientation.
    enum class Heading { Travel, Slope, Fixed };
    Heading heading = Heading::Travel;
    std::optional<LookAt> lookAt;

    std::vector<Wheel> wheels;
    /// Null unless the model has wheels or is an actor.
    std::shared_ptr<const Odometry> odometry;
    /// The straight distance covered by each keyframe. It has keys only for a model that steers from one
    /// keyframe to the next, instead of sliding.
    Keyframes<double> steered;

    /// Makes the model steer, if its path is keyframes and nothing else sets its orientation.
    void steerBetweenKeyframes();
};

/// Whether the track starts again when it ends.
bool repeats(const Track& track);

/// Returns the time in seconds until the track stops or completes one lap.
double durationOf(const Track& track);

/// Returns the world pose at `time` of a model whose rest pose is `worldFromRest`. It ignores `track.lookAt`.
Pose poseOnTrack(const Track& track, const Pose& worldFromRest, double time);

/// The rotation that points +X along `direction` and keeps +Y level.
Eigen::Matrix3d facing(const Vec3& direction);

/// All motion in a world. Each map is keyed by an index into the World's models, joints or sensors.
struct Motion {
    std::map<int, Pose> placements; ///< Poses in the world frame that replace the models' own.
    std::map<int, Track> models;
    std::map<int, Keyframes<double>> joints;
    /// The trigger times of each triggered camera, in ascending order.
    std::map<int, std::vector<double>> triggers;

    /// Returns the time in seconds until everything has stopped or completed one lap.
    double duration() const;
};

} // namespace rigsight
