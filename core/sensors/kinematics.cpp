#include "core/sensors/kinematics.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rigsight {
namespace {

/// The rotation vector from one pose to another, in the axes that they are measured in.
Vec3 turnBetween(const Pose& from, const Pose& to) {
    const Eigen::AngleAxisd turn(to.linear() * from.linear().transpose());
    return turn.axis() * turn.angle();
}

/// Returns the finite-difference step in seconds. It is a power of two, which adds to a time exactly. It is
/// longer far from the origin, to keep the rounding error of positions out of the acceleration.
double differenceStepAt(const Vec3& position) {
    return std::exp2(std::max(-12.0, std::ceil(std::log2(position.norm() * 2e-11) / 2)));
}

/// Returns `poseAfter`, extrapolated to negative times at constant velocity if the velocity jumps at time 0.
/// The motion is then treated as already under way at the start.
std::function<Pose(double)> extendedBeforeStart(const std::function<Pose(double)>& poseAfter, double time) {
    const Kinematics start = kinematicsOf([&](double offset) { return poseAfter(offset - time); });
    const auto coasting = [start](double seconds) {
        Pose pose = start.pose;
        pose.translation() += start.velocity * seconds;
        pose.linear() =
            Eigen::AngleAxisd(start.angularVelocity.norm() * seconds, start.angularVelocity.normalized()) *
            pose.linear();
        return pose;
    };
    const double step = differenceStepAt(start.pose.translation());
    const Pose before = poseAfter(-time - step);
    const double velocityStep =
        (before.translation() - coasting(-step).translation() - start.acceleration * step * step / 2).norm() +
        turnBetween(before, coasting(-step)).norm();
    if (velocityStep < 0.005 * step)
        return poseAfter;
    return [=](double offset) { return time + offset < 0 ? coasting(time + offset) : poseAfter(offset); };
}

/// The spans of the central differences that `isSmooth` compares, in periods.
constexpr std::array<double, 3> spanShares{1, 0.7071, 0.5};

/// For smooth motion, the error of a central difference grows with the square of its span. A corner can match
/// that by chance at one shorter span, but not at two.
bool isSmooth(const std::array<Vec3, 3>& means, const Vec3& instant) {
    const Vec3 error = means[0] - instant;
    return std::ranges::all_of(std::array{1, 2}, [&](int i) {
        return ((means[i] - instant) / (spanShares[i] * spanShares[i]) - error).norm() <
               0.1 * error.norm() + 1e-3;
    });
}

struct Estimate {
    Kinematics motion;
    double roughness; ///< The third differences, which a corner within the samples makes large.
};

/// Estimates the derivatives by second-order one-sided differences.
Estimate estimateOver(const std::function<Pose(double)>& poseAfter, const Pose& now, double step) {
    std::array<Vec3, 3> moved;
    std::array<Vec3, 3> turned;
    for (int i = 0; i < 3; ++i) {
        const Pose later = poseAfter((i + 1) * step);

        moved[i] = later.translation() - now.translation();
        turned[i] = turnBetween(now, later);
    }
    const auto third = [](const std::array<Vec3, 3>& at) {
        return (at[2] - 3 * at[1] + 3 * at[0]).norm() + (at[1] - 2 * at[0]).norm() * 1e-3;
    };
    return {{now, (4 * moved[0] - moved[1]) / (2 * step), (4 * turned[0] - turned[1]) / (2 * step),
             (4 * moved[1] - 5 * moved[0] - moved[2]) / (step * step)},
            third(moved) + third(turned)};
}

} // namespace

Kinematics kinematicsOf(const std::function<Pose(double)>& poseAfter) {
    const Pose now = poseAfter(0);
    const double step = differenceStepAt(now.translation());
    const Estimate ahead = estimateOver(poseAfter, now, step);
    if (ahead.roughness < 1e-9)
        return ahead.motion;
    const Estimate behind = estimateOver(poseAfter, now, -step);
    return behind.roughness * 4 < ahead.roughness ? behind.motion : ahead.motion;
}

Kinematics sampledKinematicsOf(const std::function<Pose(double)>& poseAfter, double time, double period) {
    Kinematics motion = kinematicsOf(poseAfter);
    const auto poseAround = time < period ? extendedBeforeStart(poseAfter, time) : poseAfter;
    // With this offset, a corner that falls exactly on a reading counts once, however the times are rounded.
    constexpr double epsilon = 1e-7; // seconds
    const Pose now = poseAround(epsilon);
    std::array<Vec3, 3> accelerations;
    std::array<Vec3, 3> rates;
    for (size_t i = 0; i < spanShares.size(); ++i) {
        const double span = period * spanShares[i];
        const Pose before = poseAround(epsilon - span);
        const Pose after = poseAround(epsilon + span);
        accelerations[i] =
            ((after.translation() - now.translation()) - (now.translation() - before.translation())) /
            (span * span);
        rates[i] = (turnBetween(before, now) + turnBetween(now, after)) / (2 * span);
    }
    if (motion.angularVelocity.norm() * period > 1) // too fast a spin for a mean over one period
        return motion;
    if (!isSmooth(accelerations, motion.acceleration))
        motion.acceleration = accelerations[0];
    if (!isSmooth(rates, motion.angularVelocity)) {
        motion.angularVelocity = turnBetween(now, poseAround(epsilon + period)) / period;
        motion.pose.linear() = now.linear();
    }
    return motion;
}

} // namespace rigsight
