// How things move. There is no physics: each pose is a function of the time alone.
#pragma once

#include "core/base/geometry.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rigsight {

/// Before the first key and after the last, the value holds still.
template <typename Value>
struct Keyframes {
    struct Key {
        double time = 0; ///< In seconds.
        Value value;
    };
    std::vector<Key> keys; ///< In order of time.
    bool smooth = false;   ///< A cubic through the keys that starts and ends at rest, not straight lines.
    bool loops = false;
};

double valueAt(const Keyframes<double>& keyframes, double time);
/// Between two keys it turns the short way.
Pose valueAt(const Keyframes<Pose>& keyframes, double time);

/// A level circle, counter-clockwise from above unless the period is negative.
struct Orbit {
    Vec3 centre = Vec3::Zero();
    double radius = 1;
    double height = 0;  ///< Above the centre.
    double period = 10; ///< In seconds.
    double start = 0;   ///< The angle from +X at time 0.
};

/// Straight legs between points, joined by arcs and travelled at one speed.
class Route {
public:
    /// A `closed` route goes back to its first point and round again. Each arc shrinks to fit its legs.
    Route(std::vector<Vec3> points, double speed, double turnRadius, bool closed);

    /// The place, and the direction of travel. Straight up or down, it leans a hair towards the way before.
    std::pair<Vec3, Vec3> at(double time) const;
    double duration() const { return length_ / speed_; }

private:
    struct Stretch {
        double from; ///< In metres along the route.
        Vec3 start, direction;
        Vec3 curvature; ///< Towards the middle of an arc, and one over its radius long; zero on a leg.
    };
    std::vector<Stretch> stretches_;
    double length_ = 0;
    double speed_;
    bool closed_;
};

/// Along a lane of the world's road.
struct LaneDrive {
    /// The place on the ground, and the direction of travel.
    std::function<std::pair<Vec2, Vec2>(double time)> at;
    double duration = 0;
    std::optional<double> height; ///< Of the model's origin. Empty keeps the one that it has at rest.
};

/// Turns a model so that it faces something.
struct LookAt {
    Vec3 point = Vec3::Zero(); ///< In the world, or in the frame of `model`.
    int model = -1;
    int sensor = -1;    ///< The one whose axis is aimed; otherwise the model's own +X is.
    bool level = false; ///< Turns only about the vertical.
};

/// What moves one model. Its poses are in the world frame.
struct Track {
    std::variant<std::monostate, Keyframes<Pose>, Orbit, Route, LaneDrive> path;
    /// On an orbit or a route: level along its way, also up and down its slope, or as the model's own pose
    /// has it.
    enum class Heading { Travel, Slope, Fixed };
    Heading heading = Heading::Travel;
    std::optional<LookAt> lookAt;
};

/// The seconds until it has stopped or gone round once.
double durationOf(const Track& track);

/// Where the path alone puts a model that otherwise stands at `worldFromRest`.
Pose poseOnTrack(const Track& track, const Pose& worldFromRest, double time);

/// The rotation that points +X along `direction` and keeps +Y level.
Eigen::Matrix3d facing(const Vec3& direction);

/// Each list is by index into the World's.
struct Motion {
    std::map<int, Pose> placements; ///< In the world, in place of a model's own pose.
    std::map<int, Track> models;
    std::map<int, Keyframes<double>> joints;
    std::map<int, std::vector<double>> triggers; ///< The times at which a triggered camera fires, in order.

    /// The seconds until everything has stopped or gone round once.
    double duration() const;
};

} // namespace rigsight
