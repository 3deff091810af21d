#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/model/kinematics/inertia.h"
#include "core/model/kinematics/motion.h"
#include "core/model/kinematics/placement.h"
#include "core/model/outline.h"
#include "core/model/ros_names.h"

#include <gmock/gmock.h>

#include <regex>

namespace rigsight {
namespace {

TEST(Keyframes, InterpolateHoldAndLoop) {
    Keyframes<double> frames{.keys = {{1, 10}, {3, 20}}};
    EXPECT_EQ(valueAt(frames, 0), 10);
    EXPECT_DOUBLE_EQ(valueAt(frames, 1.5), 12.5);
    EXPECT_EQ(valueAt(frames, 9), 20);
    frames.smooth = true; // 3 t² - 2 t³ at t = 1/4
    EXPECT_DOUBLE_EQ(valueAt(frames, 1.5), 10 + 10 * (3.0 / 16 - 2.0 / 64));
    const Keyframes<double> looping{.keys = {{0, 0}, {2, 8}}, .loops = true};
    EXPECT_DOUBLE_EQ(valueAt(looping, 4.5), 2);
}

TEST(Keyframes, APoseTurnsTheShortWay) {
    const Keyframes<Pose> frames{
        .keys = {{0, poseAt(Vec3::Zero(), {0, 0, 3})}, {1, poseAt({2, 0, 0}, {0, 0, -3})}}};
    EXPECT_TRUE(valueAt(frames, 0.5).isApprox(poseAt({1, 0, 0}, {0, 0, pi}), 1e-9));
}

TEST(Routes, RoundTheirCornersAndKeepTheirSpeed) {
    // A square of 4 m whose corners are quarter circles of 1 m.
    const Route route({{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}}, 2, 1, true});
    EXPECT_NEAR(route.duration(), (8 + 2 * pi) / 2, 1e-9);
    for (int step = 0; step < 100; ++step) {
        const auto [position, direction] = route.at(0.1 * step);
        EXPECT_LT(((route.at(0.1 * step + 1e-6).first - position) / 1e-6 - 2 * direction).norm(), 1e-4)
            << step;
    }
}

TEST(Twists, ASteadyTurnDrivesACircle) {
    const Twist twist{.since = 1, .velocity = {2, 0, 0}, .angularVelocity = {0, 0, 1}};
    EXPECT_TRUE(twist.at(1 + pi / 2).isApprox(poseAt({2, 2, 0}, {0, 0, pi / 2}), 1e-9));
}

TEST(Outlines, CuttingSplitsTheAreaWithoutLoss) {
    const Outline box = rectangle({0, 0}, {4, 2});
    EXPECT_DOUBLE_EQ(areaOf(box), 8);
    EXPECT_TRUE(centroidOf(box).isApprox(Vec2(2, 1)));
    EXPECT_DOUBLE_EQ(areaOf(sliceOf(box, {1, 0}, 1, 2)), 2);
    EXPECT_NEAR(std::abs(areaOf(strokePolyline({{0, 0}, {3, 0}, {3, 2}}, 0.1))), 0.5, 1e-12);
    Rng rng(7);
    for (int round = 0; round < 100; ++round) {
        const Vec2 normal = rng.inCube().head<2>();
        const double limit = rng.between(-2, 2);
        EXPECT_NEAR(areaOf(cutAt(box, normal, limit)) + areaOf(cutAt(box, -normal, -limit)), 8, 1e-9);
    }
}

TEST(Inertias, PointMassesArePhysicalAndTheShortfallMendsAnyOther) {
    Rng rng(8);
    for (int round = 0; round < 100; ++round) {
        Eigen::Matrix3d real = Eigen::Matrix3d::Zero();
        for (int mass = 0; mass < 4; ++mass) {
            const Vec3 at = rng.inCube();
            real += at.squaredNorm() * Eigen::Matrix3d::Identity() - at * at.transpose();
        }
        EXPECT_TRUE(isPhysical(real));
        EXPECT_EQ(inertiaShortfallOf(real), 0);
        Eigen::Matrix3d impossible = real;
        impossible(0, 0) += real.trace();
        EXPECT_FALSE(isPhysical(impossible));
        EXPECT_TRUE(isPhysical(impossible + inertiaShortfallOf(impossible) * Eigen::Matrix3d::Identity()));
    }
}

TEST(RosNames, AnyTextBecomesATopicThatRos2Accepts) {
    const std::regex valid("(/[A-Za-z_][A-Za-z0-9_]*)+");
    const std::string alphabet = "aZ09_/ -.~{é";
    Rng rng(9);
    for (int round = 0; round < 300; ++round) {
        std::string name = "x";
        for (size_t length = rng.below(round < 290 ? 12 : 400); length > 0; --length)
            name.insert(name.begin(), alphabet[rng.below(alphabet.size())]);
        const std::string topic = rosTopicOf(name);
        EXPECT_TRUE(std::regex_match(topic, valid)) << name << " gives " << topic;
        EXPECT_LE(topic.size(), 247);
        EXPECT_EQ(rosTopicOf(topic), topic);
    }
}

} // namespace
} // namespace rigsight
