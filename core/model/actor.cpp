#include "core/model/actor.h"

#include "core/base/text.h"
#include "core/model/kinematics/odometry.h"
#include <algorithm>

namespace rigsight {
namespace {

/// A point of an actor's script.
struct ScriptPoint {
    const Actor::Trajectory& trajectory;
    double seconds;  ///< Since the trajectory began.
    size_t from, to; ///< The waypoints on either side.
    double share;
};

ScriptPoint scriptPointAt(const Actor& actor, double time) {
    const double lap = actor.duration() - actor.delay;
    time = std::max(0.0, time - actor.delay);
    time = actor.loops && lap > 0 ? std::fmod(time, lap) : std::min(time, lap);
    const Actor::Trajectory* current = actor.trajectories.data();
    for (; current != &actor.trajectories.back() && time > current->waypoints.back().time; ++current)
        time -= current->waypoints.back().time;
    const auto& waypoints = current->waypoints;
    const size_t later =
        std::ranges::upper_bound(waypoints, time, {}, &Keyframes<Pose>::Key::time) - waypoints.begin();
    const size_t from = std::max<size_t>(later, 1) - 1;
    const size_t to = std::min(later, waypoints.size() - 1);
    return {*current, time, from, to,
            from == to ? 0 : (time - waypoints[from].time) / (waypoints[to].time - waypoints[from].time)};
}

/// As in Gazebo, a tangent depends on the neighbouring waypoints' positions and not on their times.
Vec3 splineTangentAt(const Actor::Trajectory& trajectory, size_t index) {
    const auto point = [&](size_t i) -> Vec3 { return trajectory.waypoints[i].value.translation(); };
    const size_t last = trajectory.waypoints.size() - 1;
    const bool wraps = last > 0 && (index == 0 || index == last) && (point(0) - point(last)).norm() < 1e-3;
    const Vec3 across = wraps ? point(1) - point(last - 1)
                              : point(std::min(index + 1, last)) - point(std::max<size_t>(index, 1) - 1);
    return across * (1 - trajectory.tension) / 2;
}

bool hasPath(const Track* track) {
    return track && track->path.index() != 0;
}

} // namespace

double Actor::duration() const {
    double total = trajectories.empty() ? 0 : delay;
    for (const Trajectory& trajectory : trajectories)
        total += trajectory.waypoints.back().time;
    return total;
}

Pose Actor::poseAt(double time, const Track* track) const {
    if (trajectories.empty())
        return Pose::Identity();
    if (hasPath(track))
        return rigsight::poseAt({0, 0, trajectories[0].waypoints[0].value.translation().z()});
    const auto& [trajectory, seconds, from, to, share] = scriptPointAt(*this, time);
    const Pose& first = trajectory.waypoints[from].value;
    const Pose& second = trajectory.waypoints[to].value;
    const HermiteCurve curve{first.translation(), splineTangentAt(trajectory, from), second.translation(),
                             splineTangentAt(trajectory, to)};
    return Eigen::Translation3d(curve.pointAt(share)) *
           Quaternion(first.linear()).slerp(share, Quaternion(second.linear()));
}

const Actor::Animation* Actor::walk() const {
    auto found = std::ranges::find_if(
        animations, [](const Animation& each) { return toLower(each.name).starts_with("walk"); });
    if (found == animations.end())
        found = std::ranges::find(animations, true, &Animation::followsDistance);
    return found == animations.end() ? nullptr : &*found;
}

ActorPhase Actor::phaseAt(double time, const Track* track) const {
    const auto phaseOf = [&](const Animation* animation, double seconds, double metres) -> ActorPhase {
        if (!animation)
            return {.seconds = seconds, .pinsRoot = !trajectories.empty()};
        return {animation->file, animation->scale, seconds,
                animation->followsDistance && metres > 0 ? std::optional(metres) : std::nullopt,
                !trajectories.empty()};
    };
    if (hasPath(track) && track->odometry && walk()) {
        constexpr double moment = 0.05; // seconds
        const double metres = track->odometry->at(time).x();
        if (std::abs(track->odometry->at(time + moment).x() - metres) > 1e-3) {
            ActorPhase phase = phaseOf(walk(), time, metres);
            phase.pinsRoot = true;
            return phase;
        }
    }
    if (trajectories.empty())
        return phaseOf(animations.empty() ? nullptr : animations.data(), std::max(0.0, time - delay), 0);

    const auto& [trajectory, seconds, from, to, share] = scriptPointAt(*this, time);
    const auto stride = [&own = trajectory.waypoints](size_t i, size_t j) {
        return (own[j].value.translation() - own[i].value.translation()).head<2>().norm();
    };
    double metres = hasPath(track) ? 0 : stride(from, to) * share;
    for (size_t i = 0; i < from && !hasPath(track); ++i)
        metres += stride(i, i + 1);
    const auto named = std::ranges::find(animations, trajectory.animation, &Animation::name);
    return phaseOf(named == animations.end() ? nullptr : &*named, seconds, metres);
}

} // namespace rigsight
