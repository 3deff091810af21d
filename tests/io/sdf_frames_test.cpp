// SDF's poses, frames and joints: each notation, `relative_to`, nested scopes, and their errors.

#include "core/base/numbers.h"
#include "core/base/random/rng.h"
#include "core/io/sdf/sdf_pose.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

using SdfFrames = WorldFileTest;

TEST_F(SdfFrames, APoseMayBeInRadiansDegreesOrAQuaternion) {
    readModel(R"(<link name='a'><pose>1 2 3 0.1 0.2 0.3</pose></link>
      <link name='b'><pose degrees='true'>1 2 3 10 20 30</pose></link>
      <link name='c'><pose rotation_format='quat_xyzw'>1 2 3 0 0 2 2</pose></link>
      <link name='d'><pose rotation_format='quat_xyzw'>1 2 3 0 0 0 0</pose></link>)");
    expectProblems({});
    EXPECT_TRUE(isAtPose(linkNamed("a").modelFromLink, {1, 2, 3, 0.1, 0.2, 0.3}));
    EXPECT_TRUE(isAtPose(linkNamed("b").modelFromLink, {1, 2, 3, pi / 18, pi / 9, pi / 6}));
    EXPECT_TRUE(isAtPose(linkNamed("c").modelFromLink, {1, 2, 3, 0, 0, pi / 2}));
    EXPECT_TRUE(isAtPose(linkNamed("d").modelFromLink, {1, 2, 3, 0, 0, 0}));
}

TEST_F(SdfFrames, AnInvalidPoseIsReportedAndReadAsTheIdentity) {
    readModel(R"(<link name='a'><pose rotation_format='quat_xyzw'>1 2 3 0 0 0</pose></link>
      <link name='b'><pose>-10000001 0 0 0 0 0</pose></link>
      <link name='c'><pose>10000000 0 0 0 0 0</pose></link>)");
    expectProblems({{"2: error", "value-invalid", "7"}, {"3: error", "value-invalid", "10,000 km"}});
    EXPECT_TRUE(isAtPose(linkNamed("a").modelFromLink, {}));
    EXPECT_TRUE(isAtPose(linkNamed("b").modelFromLink, {}));
    EXPECT_EQ(linkNamed("c").modelFromLink.translation().x(), 1e7);
}

TEST_F(SdfFrames, RandomChainsComposeInWhicheverOrderTheyAreWritten) {
    Rng rng(7);
    for (int trial = 0; trial < 10; ++trial) {
        Pose expected = Pose::Identity();
        std::vector<std::string> frames;
        for (int i = 0; i < 5; ++i) {
            std::array<double, 6> step{};
            std::ranges::generate(step, [&] { return rng.between(-1.5, 1.5); });
            expected = expected * poseFromXyzRpy(step);
            frames.insert(frames.begin() + static_cast<int>(rng.below(frames.size() + 1)),
                          fmt::format("<frame name='f{}'><pose relative_to='{}'>{}</pose></frame>", i,
                                      i == 0 ? "__model__" : fmt::format("f{}", i - 1), formatNumbers(step)));
        }
        readModel("<link name='tip'><pose relative_to='f4'/></link>" + join(frames, ""));
        EXPECT_TRUE(isAtPose(linkNamed("tip").modelFromLink, xyzRpyOf(expected)));
    }
}

TEST_F(SdfFrames, AFrameMovesWithWhatItIsAttachedTo) {
    readInWorld(R"(<frame name='dock'><pose>7 0 0 0 0 0</pose></frame>
      <model name='m'><pose relative_to='dock'>0 1 0 0 0 0</pose>
        <link name='first'><pose>0 0 1 0 0 0</pose></link>
        <link name='second'><pose degrees='true'>2 0 0 0 0 90</pose></link>
        <joint name='j' type='fixed'><parent>first</parent><child>second</child></joint>
        <frame name='free'/>
        <frame name='tool' attached_to='j'><pose>1 0 0 0 0 0</pose></frame>
      </model>
      <frame name='roof' attached_to='m'><pose>0 0 3 0 0 0</pose></frame>
      <frame name='tip' attached_to='m::tool'/>)");
    expectProblems({});
    EXPECT_TRUE(isAtPose(world.models[0].worldFromModel, {7, 1, 0, 0, 0, 0}));
    ASSERT_EQ(world.frames.size(), 5);
    const std::vector<std::tuple<std::string, int, Vec3>> expected{{"dock", none, {7, 0, 0}},
                                                                   {"m::free", 0, {0, 0, -1}},
                                                                   {"m::tool", 1, {1, 0, 0}},
                                                                   {"roof", 0, {0, 0, 2}},
                                                                   {"tip", 1, {1, 0, 0}}};
    for (size_t i = 0; const auto& [id, link, at] : expected) {
        const AttachedFrame& frame = world.frames[i++];
        EXPECT_EQ(frame.id, id);
        EXPECT_EQ(frame.link, link) << id;
        EXPECT_TRUE(isAtPose(frame.parentFromFrame, {at.x(), at.y(), at.z(), 0, 0, 0})) << id;
    }
}

TEST_F(SdfFrames, ANestedModelsLinksAreFoundByTheirScopedNames) {
    readModel(R"(<pose>10 0 0 0 0 0</pose>
      <link name='base'><pose relative_to='arm::hand'>1 0 0 0 0 0</pose></link>
      <model name='arm'><pose degrees='true'>0 0 1 0 0 90</pose>
        <link name='hand'><pose>2 0 0 0 0 0</pose></link></model>
      <joint name='j' type='fixed'><parent>world</parent><child>arm::hand</child></joint>)");
    expectProblems({});
    EXPECT_EQ(world.models[1].parent, 0);
    EXPECT_EQ(linkNamed("hand").id, "m::arm::hand");
    EXPECT_TRUE(isAtPose(world.models[1].worldFromModel, {10, 0, 1, 0, 0, pi / 2}));
    EXPECT_TRUE(isAtPose(linkNamed("base").modelFromLink, {0, 3, 1, 0, 0, pi / 2}));
    EXPECT_EQ(std::pair(world.joints[0].parent, world.joints[0].child), std::pair(none, 1));
    EXPECT_TRUE(isAtPose(world.joints[0].childFromJoint, {}));
}

TEST_F(SdfFrames, APlacementFrameIsWhatThePosePlaces) {
    read(R"(<sdf version='1.8'><model name='m' placement_frame='foot'><pose>5 0 0 0 0 0</pose>
      <link name='foot'><pose degrees='true'>1 0 0 0 0 90</pose></link></model></sdf>)");
    EXPECT_TRUE(isAtPose(world.models[0].worldFromModel, {5, 1, 0, 0, 0, -pi / 2}));
}

TEST_F(SdfFrames, TheFrameAttributeCountsOnlyBeforeVersionOneSeven) {
    const std::string links = R"(<link name='a'><pose>1 0 0 0 0 0</pose></link>
      <link name='b'><pose frame='a'>1 0 0 0 0 0</pose></link>
      <link name='c'><pose frame='any text'>3 0 0 0 0 0</pose></link>)";
    readModel(links, "1.6");
    expectProblems({});
    EXPECT_EQ(linkNamed("b").modelFromLink.translation().x(), 2);
    EXPECT_EQ(linkNamed("c").modelFromLink.translation().x(), 3);
    readModel(links, "1.7");
    EXPECT_EQ(linkNamed("b").modelFromLink.translation().x(), 1);
}

TEST_F(SdfFrames, EachPartOfALinkMayBePlacedInAnotherFrame) {
    const std::string pose = "<pose relative_to='other'>0 0 1 0 0 0</pose>";
    readModel(fmt::format(R"(<link name='l'><pose>1 0 0 0 0 0</pose>
        <visual name='v'>{0}<geometry><sphere/></geometry></visual>
        <inertial>{0}</inertial><light name='lamp'>{0}</light><projector name='p'>{0}</projector>
        <sensor name='s' type='imu'>{0}</sensor></link>
      <link name='other'><pose>0 2 0 0 0 0</pose></link>)",
                          pose));
    expectProblems({});
    const Link& link = linkNamed("l");
    for (const Pose& part : {link.visuals[0].linkFromVisual, link.inertial->linkFromInertial,
                             world.lights.at(0).parentFromLight, world.projectors.at(0).linkFromProjector})
        EXPECT_TRUE(isAtPose(part, {-1, 2, 1, 0, 0, 0}));
    EXPECT_TRUE(isAtPose(sensorNamed("s").linkFromMount, {-1, 2, 0, 0, 0, 0}));
    EXPECT_EQ(world.lights[0].id, "m::l::lamp");
    EXPECT_EQ(world.projectors[0].link, 0);
}

TEST_F(SdfFrames, AnUnknownFrameIsOnlyAWarningIfAnIncludeIsMissing) {
    const std::string link = "<link name='l'><pose relative_to='gone::mount'/></link>";
    readModel(link);
    expectProblems({{"2: error", "frame-unknown", "'gone::mount'"}});
    readModel(link + "\n<include><uri>model://gone</uri></include>");
    expectProblems(
        {{"3: warning", "include-not-found", "model://gone"}, {"2: warning", "frame-unknown", "gone"}});
    readModel(link + "\n<model name='gone'><include><uri>model://gone</uri></include></model>");
    expectProblems(
        {{"3: warning", "include-not-found", "model://gone"}, {"2: warning", "frame-unknown", "gone"}});
}

TEST_F(SdfFrames, JointsHaveTheirTypesLimitsAndLeaders) {
    readModel(R"(<link name='a'/><link name='b'/>
      <joint name='follower' type='prismatic'><parent>a</parent><child>b</child>
        <axis><xyz>0 -3 0</xyz><limit><lower>-0.5</lower><upper>0.25</upper></limit>
        <mimic joint='leader'><multiplier>2</multiplier><offset>1</offset><reference>3</reference></mimic></axis>
      </joint>
      <joint name='leader' type='continuous'><parent>a</parent><child>b</child></joint>
      <joint name='hip' type='ball'><parent>a</parent><child>b</child></joint>)");
    expectProblems({});
    const Joint& follower = world.joints[0];
    EXPECT_EQ(follower.type, Joint::Type::Prismatic);
    EXPECT_EQ(follower.axis, Vec3(0, -1, 0));
    EXPECT_EQ(std::pair(follower.lower, follower.upper), std::pair(-0.5, 0.25));
    // SDF's follower is multiplier * (leader - reference) + offset.
    EXPECT_EQ(std::tuple(follower.leader, follower.multiplier, follower.offset), std::tuple(1, 2.0, -5.0));
    EXPECT_EQ(world.joints[1].type, Joint::Type::Continuous);
    EXPECT_EQ(world.joints[1].axis, Vec3(0, 0, 1));
    EXPECT_EQ(world.joints[1].upper, INFINITY);
    EXPECT_EQ(world.joints[2].type, Joint::Type::Other);
}

TEST_F(SdfFrames, AFaultyJointIsReportedAtItsLine) {
    const std::string ends = "<parent>a</parent><child>b</child>";
    const std::vector<std::tuple<std::string, std::string, ExpectedProblem>> cases{
        {"revolut", ends, {"3: error", "value-invalid", "did you mean 'revolute'"}},
        {"fixed", "<parent>a</parent>", {"3: error", "value-invalid", "has no <child>"}},
        {"fixed", "<parent>arm</parent><child>b</child>", {"3: error", "frame-unknown", "'arm'"}},
        {"revolute", ends + "<axis><xyz>0 0 0</xyz></axis>", {"3: error", "value-invalid", "no direction"}},
        {"revolute",
         ends + "<axis><limit><lower>low</lower></limit></axis>",
         {"3: error", "value-invalid", "'low'"}},
        {"revolute", ends + "<axis><mimic joint='k'/></axis>", {"3: warning", "frame-unknown", "'k'"}}};
    for (const auto& [type, content, problem] : cases) {
        readModel(fmt::format("<link name='a'/><link name='b'/>\n<joint name='j' type='{}'>{}</joint>", type,
                              content));
        expectProblems({problem});
    }
}

TEST_F(SdfFrames, RepeatedAndMissingNamesStillGiveUniqueIds) {
    readModel(R"(<link name='a'/>
      <link name='a'><pose>4 0 0 0 0 0</pose></link>
      <link/>
      <joint name='a' type='fixed'><parent>world</parent><child>a</child></joint>)");
    expectProblems({{"3: warning", "name-duplicate", "'m::a'"}, {"4: error", "name-missing", "<link>"}});
    EXPECT_EQ(world.links[1].id, "m::a#2");
    EXPECT_EQ(world.links[1].modelFromLink.translation().x(), 4);
    EXPECT_EQ(world.links[2].id, "m::link");
    EXPECT_EQ(world.joints[0].id, "m::a");
    EXPECT_EQ(world.joints[0].child, 0);
}

TEST_F(SdfFrames, ModelsNestUpToSixtyFourDeep) {
    const auto nested = [](int depth) {
        std::string xml;
        for (int i = 0; i < depth; ++i)
            xml = fmt::format("<model name='m'>{}</model>", xml);
        return xml;
    };
    readInWorld(nested(64));
    EXPECT_EQ(world.models.size(), 64);
    EXPECT_EQ(failureOf([&] { readInWorld(nested(65)); }).code, "limit-exceeded");
}

TEST(SdfPoseText, IsRewrittenInTheElementsNotationAndKeepsUnchangedNumbers) {
    EXPECT_EQ(poseTextFor(parsedElement("<pose>1.00 2.0 3 0 0 .5</pose>"), "1 7 3 0 0 0.5"),
              "1.00 7 3 0 0 .5");
    EXPECT_EQ(
        poseTextFor(parsedElement("<pose degrees='true'>0 0 0 0.0 0 0</pose>"), "0 0 0 0 0 1.5707963268"),
        "0 0 0 0.0 0 90");
    const Element quaternion = parsedElement("<pose rotation_format='quat_xyzw'>0 0 0 0 0 0 1.0</pose>");
    EXPECT_EQ(poseTextFor(quaternion, "4 0 0 0 0 0"), "4 0 0 0 0 0 1.0");
    EXPECT_EQ(poseTextFor(quaternion, "0 0 0 1.5707963268 0 0"), "0 0 0 0.70710678 0 0 0.70710678");
    EXPECT_EQ(poseTextFor(parsedElement("<pose/>"), "1 2 3 0 0 0"), "1 2 3 0 0 0");
}

} // namespace
} // namespace rigsight
