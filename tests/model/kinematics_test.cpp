// Tracks, joints and aiming, each against geometry worked by hand, and the shapes of outlines and inertias.

#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/model/kinematics/inertia.h"
#include "core/model/kinematics/placement.h"
#include "core/model/vector_image.h"
#include "core/model/world.h"

#include "core/model/actor.h"
#include <gmock/gmock.h>

namespace rigsight {
namespace {

void expectPose(const Pose& pose, const Vec3& position, const Vec3& rollPitchYaw = Vec3::Zero()) {
    EXPECT_LT((pose.matrix() - poseAt(position, rollPitchYaw).matrix()).norm(), 1e-7)
        << testing::PrintToString(xyzRpyOf(pose));
}

TEST(SmoothKeyframes, PassThroughAKeyAtTheHarmonicMeanOfTheSpeeds) {
    const Keyframes<double> frames{.keys = {{0, 0}, {2, 2}, {3, 5}, {4, 1}}, .smooth = true};
    for (const double side : {-1e-7, 1e-7}) {
        EXPECT_NEAR((valueAt(frames, 2 + side) - 2) / side, 2 / (1 + 1.0 / 3), 1e-5);
        EXPECT_NEAR((valueAt(frames, 3 + side) - 5) / side, 0, 1e-5); // at a reversal
    }
}

TEST(ModelTracks, AnOrbitFacesAlongItsTangent) {
    const Pose rest = poseAt({9, 9, 9}, {0.1, 0, 0});
    Track track{Orbit{.centre = {1, 0, 1}, .radius = 2, .height = 3, .period = 8, .start = pi / 2}};
    expectPose(poseOnTrack(track, rest, 2), {-1, 0, 4}, {0, 0, -pi / 2});
    std::get<Orbit>(track.path).period = -8;
    expectPose(poseOnTrack(track, rest, 2), {3, 0, 4}, {0, 0, -pi / 2});
    EXPECT_EQ(durationOf(track), 8);
    track.heading = Track::Heading::Fixed;
    expectPose(poseOnTrack(track, rest, 0), {1, 2, 4}, {0.1, 0, 0});
}

TEST(ModelTracks, AnOpenRouteStopsAtItsEndsAndMayPitch) {
    Track track{Route({{{0, 0, 0}, {0, 0, 0}, {0, 4, 3}}, 2, 1, false})};
    EXPECT_DOUBLE_EQ(durationOf(track), 2.5);
    expectPose(poseOnTrack(track, Pose::Identity(), -1), {0, 0, 0}, {0, 0, pi / 2});
    track.heading = Track::Heading::Slope;
    expectPose(poseOnTrack(track, Pose::Identity(), 9), {0, 4, 3}, {0, -std::atan(0.75), pi / 2});
    EXPECT_EQ(Route({{{1, 2, 3}}, 1, 1, true}).at(5).first, Vec3(1, 2, 3));
}

TEST(ModelTracks, AVerticalLegKeepsTheNearestHeading) {
    const Track track{Route({{{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {-1, 1, 1}, {-1, 1, 0}}, 1, 0, false})};
    expectPose(poseOnTrack(track, Pose::Identity(), 0.5), {0, 0, 0.5}, {0, 0, pi / 2});
    expectPose(poseOnTrack(track, Pose::Identity(), 3.5), {-1, 1, 0.5}, {0, 0, pi});
}

TEST(ModelTracks, AnArcShrinksToHalfOfTheShorterLeg) {
    const Route route({{{0, 0, 0}, {4, 0, 0}, {4, 2, 0}}, 1, 10, false});
    EXPECT_NEAR(route.duration(), 3 + pi / 2 + 1, 1e-12);
    EXPECT_TRUE(route.at(3 + pi / 4).first.isApprox(Vec3(3 + std::sqrt(0.5), 1 - std::sqrt(0.5), 0)));
}

TEST(ModelTracks, ALaneKeepsTheModelsHeightUnlessItHasItsOwn) {
    LaneDrive drive{[](double time) { return std::pair(Vec2(1, time), Vec2(0, 1)); }, 6};
    expectPose(poseOnTrack({drive}, poseAt({9, 9, 0.2}), 3), {1, 3, 0.2}, {0, 0, pi / 2});
    drive.height = 0.5;
    expectPose(poseOnTrack({drive}, poseAt({9, 9, 0.2}), 3), {1, 3, 0.5}, {0, 0, pi / 2});
    EXPECT_EQ(durationOf({drive}), 6);
}

std::shared_ptr<const Actor> actorThrough(const std::vector<Keyframes<Pose>::Key>& waypoints) {
    return std::make_shared<const Actor>(Actor{.trajectories = {{.waypoints = waypoints}}});
}

TEST(ModelTracks, AWorldLastsAsLongAsItsLongestMotion) {
    World world;
    world.models = {{.actor = actorThrough({{0, Pose::Identity()}})}};
    EXPECT_EQ(world.duration(), 0);
    world.motion.models[0].path = Keyframes<Pose>{.keys = {{1, Pose::Identity()}}};
    EXPECT_EQ(world.duration(), 1);
    world.motion.joints[0].keys = {{0, 0}, {2, 0}};
    EXPECT_EQ(world.duration(), 2);
    world.motion.triggers[0] = {1, 3};
    EXPECT_EQ(world.duration(), 3);
    world.models[0].actor = actorThrough({{0, Pose::Identity()}, {10, Pose::Identity()}});
    EXPECT_EQ(world.duration(), 10);
}

TEST(ModelPlacing, ATwistAlongItsAxisIsAScrewAndWithoutATurnALine) {
    Twist twist{.worldFromStart = poseAt({0, 0, 1}, {0, 0, pi / 2}), .velocity = {1, 0, 2}};
    expectPose(twist.at(3), {0, 3, 7}, {0, 0, pi / 2});
    twist.angularVelocity = {0, 0, pi};
    expectPose(twist.at(1), {-2 / pi, 0, 3}, {0, 0, -pi / 2});
}

TEST(ModelPlacing, EachSourceOfAPoseWinsOverTheEarlierOnesAndCarriesNestedModels) {
    World world;
    world.models = {{.id = "m", .worldFromModel = poseAt({1, 0, 0})},
                    {.id = "m::n", .parent = 0, .worldFromModel = poseAt({1, 1, 0})}};
    Overrides overrides{.time = 2};
    const auto nested = [&] { return place(world, overrides).worldFromModel[1]; };
    world.motion.placements[0] = poseAt({2, 0, 0}, {0, 0, pi});
    expectPose(nested(), {2, -1, 0}, {0, 0, pi});
    world.motion.models[0].path = Keyframes<Pose>{.keys = {{0, Pose::Identity()}, {4, poseAt({6, 0, 0})}}};
    expectPose(nested(), {3, 1, 0});
    world.models[0].actor = actorThrough({{0, poseAt({7, 7, 1})}});
    expectPose(nested(), {3, 1, 1}); // under a track, an actor's script gives only the height
    overrides.worldFromModel["m"] = poseAt({4, 0, 0});
    expectPose(nested(), {4, 1, 0});
    overrides.twists["m"].velocity = {2.5, 0, 0};
    expectPose(nested(), {5, 1, 0});
}

TEST(ModelPlacing, AJointTurnsAboutItsOwnFrameAndADragComesLast) {
    World world;
    world.models = {{}};
    world.links = {{.model = 0, .modelFromLink = poseAt({3, 0, 0})}};
    world.joints = {
        {.id = "j", .type = Joint::Type::Revolute, .child = 0, .childFromJoint = poseAt({-1, 0, 0})}};
    Overrides overrides{.jointPositions = {{"j", pi / 2}}};
    expectPose(place(world, overrides).worldFromLink[0], {2, 1, 0}, {0, 0, pi / 2});
    overrides.draggedLinks = {0};
    overrides.drag = poseAt({5, 0, 0});
    expectPose(place(world, overrides).worldFromLink[0], {7, 1, 0}, {0, 0, pi / 2});
}

TEST(ModelPlacing, AMimicJointFollowsAChainOfLeaders) {
    World world;
    world.joints = {{.id = "a"},
                    {.id = "b", .leader = 0, .multiplier = 2, .offset = 1},
                    {.id = "c", .leader = 1, .multiplier = -3, .offset = 0.5}};
    const auto last = [&](const Overrides& overrides) {
        return jointPositionOf(world, world.joints[2], overrides);
    };
    EXPECT_EQ(last({}), -2.5);
    world.motion.joints[0].keys = {{0, 0}, {2, 4}};
    EXPECT_EQ(last({.time = 1}), -3 * (2 * 2 + 1) + 0.5);
    EXPECT_EQ(last({.jointPositions = {{"b", 2}}, .time = 1}), -5.5);
    world.joints[1].leader = 2;
    EXPECT_EQ(last({}), 0);
}

TEST(ModelPlacing, AnOffsetSensorIsAimedExactlyAndStaysUpright) {
    World world;
    world.models = {{.id = "rig"}, {.id = "target"}};
    world.links = {{.model = 0, .modelFromLink = poseAt({0.1, 0.2, 0})}};
    world.sensors = {{.link = 0,
                      .linkFromMount = poseAt({0, 0, 0.3}),
                      .settings = {{"pose", std::vector<double>{0, 0, 0, 0, 0.2, 0.7}}}}};
    world.motion.models[0].lookAt = LookAt{.point = {0, 0, 1}, .model = 1, .sensor = 0};
    Rng rng(3);
    for (int round = 0; round < 10; ++round) {
        const double bearing = rng.angle();
        const Vec3 target(4 * std::cos(bearing), 4 * std::sin(bearing), rng.between(-3, 1));
        const Pose eye = place(world, {.worldFromModel = {{"target", poseAt(target)}}}).worldFromLink[0] *
                         poseAt({0, 0, 0.3}, {0, 0.2, 0.7});
        EXPECT_TRUE((eye.inverse() * (target + Vec3::UnitZ())).normalized().isApprox(Vec3::UnitX(), 1e-9));
        EXPECT_NEAR(xyzRpyOf(eye)[3], 0, 1e-9);
    }
}

TEST(ModelPlacing, ALevelAimOnlyYawsAndATwistSwitchesItOff) {
    World world;
    world.models = {{.id = "m", .worldFromModel = poseAt({1, 0, 0})}};
    world.motion.models[0].lookAt = LookAt{.point = {2, 1, 5}, .level = true};
    expectPose(place(world).worldFromModel[0], {1, 0, 0}, {0, 0, pi / 4});
    expectPose(place(world, {.twists = {{"m", {}}}}).worldFromModel[0], {0, 0, 0});
}

TEST(ModelPlacing, OverriddenSettingsHideOnlyTheirOwnKeys) {
    const Overrides overrides{.sensorSettings = {{"s", {{"a", 5.0}}}}};
    EXPECT_EQ(overrides.settingsOf({.id = "s", .settings = {{"a", 1.0}, {"b", 2.0}}}),
              (Settings{{"a", 5.0}, {"b", 2.0}}));
}

TEST(PrincipalMoments, SurviveARotationAndMayJustMeetTheTriangleInequality) {
    const Eigen::Matrix3d rotation = poseAt(Vec3::Zero(), {0.3, 0.4, 0.5}).linear();
    EXPECT_TRUE(principalMomentsOf(rotation * Vec3(4, 2, 3).asDiagonal() * rotation.transpose())
                    .isApprox(Vec3(2, 3, 4), 1e-9));
    EXPECT_TRUE(isPhysical(Vec3(3, 1, 2).asDiagonal()));
    EXPECT_FALSE(isPhysical(Vec3(3.000001, 1, 2).asDiagonal()));
    EXPECT_DOUBLE_EQ(inertiaShortfallOf(Vec3(5, 1, 2).asDiagonal()), 2.05);
}

TEST(OutlineShapes, HaveTheirAreasAndBounds) {
    EXPECT_NEAR(areaOf(disc({5, 5}, 2)), 48 * 2 * std::sin(2 * pi / 48), 1e-12);
    EXPECT_TRUE(centroidOf(outlineOf("0 0 3 0 0 6")).isApprox(Vec2(1, 2)));
    const Outline ring = strokePolyline(outlineOf("0 0 4 0 4 4 0 4 0 0"), 1);
    EXPECT_NEAR(areaOf(ring), 25 - 9, 1e-12);
    EXPECT_TRUE(ring[0].isApprox(Vec2(-0.5, -0.5)));
    const Outlines shifted =
        moved(Eigen::Affine2d(Eigen::Translation2d(1, 0)), Outlines{centredRectangle({4, 2})});
    EXPECT_EQ(boundsOf(shifted[0]).min(), Vec2(-1, -1));
    EXPECT_EQ(boundsOf(shifted[0]).max(), Vec2(3, 1));
}

TEST(OutlineShapes, AVectorImageClipsWindsAndGroupsItsPolygons) {
    constexpr Rgb8 red{255, 0, 0};
    VectorImage image{4, 2};
    image.add(red, outlineOf("-1 -1 -1 9 9 9 9 -1"));
    image.add(red, rectangle({0, 0}, {1, 1}));
    image.add({0, 0, 255}, rectangle({5, 0}, {6, 1}));
    ASSERT_EQ(image.layers.size(), 1);
    ASSERT_EQ(image.layers[0].polygons.size(), 2);
    EXPECT_EQ(areaOf(image.layers[0].polygons[0]), 8);
}

TEST(OutlineShapes, VectorImagesThatLookAlikeHaveOneDigest) {
    const auto digestOf = [](double side, uint8_t grey, std::optional<Rgb8> ground = {}, int width = 4) {
        VectorImage image{width, 4, ground};
        image.add({grey, grey, grey}, rectangle({0, 0}, {side, side}));
        return image.digest();
    };
    EXPECT_EQ(digestOf(1.001, 9), digestOf(1, 9));
    for (const std::string& other :
         {digestOf(1.003, 9), digestOf(1, 8), digestOf(1, 9, Rgb8{}), digestOf(1, 9, {}, 5)})
        EXPECT_NE(other, digestOf(1, 9));
}

} // namespace
} // namespace rigsight
