// Velocity and acceleration by finite differences, against motions whose derivatives are known.

#include "core/base/random/rng.h"
#include "core/sensors/kinematics.h"

#include <gtest/gtest.h>

namespace rigsight {
namespace {

using Trajectory = std::function<Pose(double)>;

Trajectory seenFrom(double time, const Trajectory& poseAtTime) {
    return [=](double offset) { return poseAtTime(time + offset); };
}

/// Moves along X at 1 m/s without turning until `corner` seconds, and then along Y while it yaws at 2 rad/s.
Trajectory cornerAt(double corner) {
    return [=](double time) {
        const double since = std::max(0.0, time - corner);
        return poseAt({std::min(time, corner), since, 0}, {0, 0, 2 * since});
    };
}

TEST(FiniteDifferences, RecoverAnyUniformAccelerationAndSpinEvenInMapCoordinates) {
    Rng rng(4);
    for (int round = 0; round < 20; ++round) {
        const Vec3 start = rng.inCube() * (round % 2 == 0 ? 1 : 5e6);
        const Vec3 velocity = 10 * rng.inCube();
        const Vec3 acceleration = 10 * rng.inCube();
        const Vec3 spin = 2 * rng.inCube();
        const Pose attitude = poseAt(Vec3::Zero(), rng.inCube());
        const auto poseAfter = [&](double t) {
            Pose pose = poseAt(start + velocity * t + acceleration * t * t / 2);
            pose.linear() =
                Eigen::AngleAxisd(spin.norm() * t, spin.normalized()).toRotationMatrix() * attitude.linear();
            return pose;
        };
        for (const Kinematics& motion : {kinematicsOf(poseAfter), sampledKinematicsOf(poseAfter, 3, 0.05)}) {
            EXPECT_EQ(motion.pose.translation(), start);
            EXPECT_LT((motion.velocity - velocity).norm(), 1e-5);
            EXPECT_LT((motion.acceleration - acceleration).norm(), 1e-3);
            EXPECT_LT((motion.angularVelocity - spin).norm(), 1e-6);
        }
    }
}

TEST(FiniteDifferences, ACornerBelongsToTheMotionThatStartsThere) {
    const Kinematics at = kinematicsOf(seenFrom(1, cornerAt(1)));
    EXPECT_LT((at.velocity - Vec3::UnitY()).norm(), 1e-6);
    EXPECT_NEAR(at.angularVelocity.z(), 2, 1e-6);
    const Kinematics before = kinematicsOf(seenFrom(1 - 3e-4, cornerAt(1)));
    EXPECT_LT((before.velocity - Vec3::UnitX()).norm(), 1e-6);
    EXPECT_LT(before.acceleration.norm() + before.angularVelocity.norm(), 1e-6);
}

TEST(FiniteDifferences, SampledReadingsAddUpToTheChangeAcrossACornerWhereverItFalls) {
    constexpr double period = 0.1;
    for (const double corner : {0.5, 0.52, 0.55, 0.59}) {
        Vec3 velocityChange = Vec3::Zero();
        double yaw = 0;
        for (int reading = 0; reading < 10; ++reading) {
            const double time = reading * period;
            const Kinematics motion = sampledKinematicsOf(seenFrom(time, cornerAt(corner)), time, period);
            velocityChange += motion.acceleration * period;
            yaw += motion.angularVelocity.z() * period;
        }
        EXPECT_LT((velocityChange - Vec3(-1, 1, 0)).norm(), 1e-4) << corner;
        EXPECT_NEAR(yaw, 2 * (1 - corner), 1e-4) << corner;
    }
}

TEST(FiniteDifferences, MotionThatStartsAtTimeZeroIsAlreadyUnderWay) {
    const auto poseAfter = [](double time) {
        return poseAt({3 * std::max(0.0, time), 0, 0}, {0, 0, std::max(0.0, time)});
    };
    const Kinematics motion = sampledKinematicsOf(poseAfter, 0, 0.1);
    EXPECT_LT(motion.acceleration.norm(), 1e-4);
    EXPECT_NEAR(motion.angularVelocity.z(), 1, 1e-6);
}

TEST(FiniteDifferences, ASpinOfMoreThanHalfATurnForEachReadingIsNotAliased) {
    const auto poseAfter = [](double time) { return poseAt(Vec3::Zero(), {0, 0, 50 * time}); };
    EXPECT_NEAR(sampledKinematicsOf(poseAfter, 1, 0.1).angularVelocity.z(), 50, 1e-6);
}

} // namespace
} // namespace rigsight
