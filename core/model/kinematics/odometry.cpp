#include "core/model/kinematics/odometry.h"

#include <algorithm>

namespace rigsight {

Vec3 travelBetween(const Pose& from, const Pose& to) {
    const Pose step = from.inverse() * to;
    const double turn = std::atan2(step.linear()(1, 0), step.linear()(0, 0));
    // Half way through the turn, the chord of an arc lies along the heading.
    const Vec2 shift = Eigen::Rotation2Dd(-turn / 2) * step.translation().head<2>();
    return {shift.x(), shift.y(), turn};
}

Odometry::Odometry(const Track& track, const Pose& worldFromRest)
    : duration_(durationOf(track)), repeats_(repeats(track)), totals_{Vec3::Zero()} {
    constexpr double stepsPerSecond = 100;
    const auto steps = static_cast<int>(std::clamp(std::ceil(duration_ * stepsPerSecond), 1.0, 100'000.0));
    Pose last = poseOnTrack(track, worldFromRest, 0);
    for (int step = 1; step <= steps; ++step) {
        // The last sample is just before the end, where a track that repeats may jump to its start.
        const Pose now = poseOnTrack(track, worldFromRest, duration_ * (step - 1e-6) / steps);
        totals_.emplace_back(totals_.back() + travelBetween(last, now));
        last = now;
    }
}

Vec3 Odometry::at(double time) const {
    if (duration_ <= 0)
        return Vec3::Zero();
    const double laps = repeats_ ? std::floor(time / duration_) : 0;
    const double steps =
        std::clamp(time / duration_ - laps, 0.0, 1.0) * static_cast<double>(totals_.size() - 1);
    const size_t before = std::min(static_cast<size_t>(steps), totals_.size() - 2);
    return totals_.back() * laps + totals_[before] +
           (totals_[before + 1] - totals_[before]) * (steps - static_cast<double>(before));
}

} // namespace rigsight
