// Writing poses, shapes, inertia, frames and new sensors as SDF and URDF, and choosing a reading's frame_id.

#include "core/base/random/rng.h"
#include "core/io/data_frame.h"
#include "core/io/geometry_writer.h"
#include "core/io/model_frames.h"
#include "core/io/new_sensor.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

using ElementWriters = WorldFileTest;

TEST_F(ElementWriters, RandomPosesAndInertiasReadBackTheSameInBothFormats) {
    Rng rng(11);
    for (int trial = 0; trial < 10; ++trial) {
        std::array<double, 6> pose{};
        std::ranges::generate(pose, [&] { return rng.between(-1.5, 1.5); });
        const Inertial inertial{poseFromXyzRpy(pose), rng.between(1, 9),
                                Eigen::Matrix3d{{4, 1, 2}, {1, 5, 3}, {2, 3, 6}}};
        const bool urdf = trial % 2 == 0;
        const std::string link =
            fmt::format("<link name='l'>{}</link>", flatXmlOf(inertialElement(inertial, urdf)));
        urdf ? readRobot(link) : readModel(link);
        const Inertial& again = linkNamed("l").inertial.value();
        EXPECT_TRUE(isAtPose(again.linkFromInertial, pose));
        EXPECT_NEAR(again.mass, inertial.mass, 1e-9);
        EXPECT_EQ(again.inertia, inertial.inertia);
    }
}

TEST_F(ElementWriters, AShapeThatUrdfLacksIsReplacedByTheClosest) {
    const std::vector<std::tuple<Shape, std::string, bool>> cases{
        {BoxShape{{1, 2, 3}}, "<box size='1 2 3'/>", true},
        {SphereShape{2}, "<sphere radius='2'/>", true},
        {CylinderShape{1, 2}, "<cylinder radius='1' length='2'/>", true},
        {MeshShape{.uri = "model://a.stl"}, "<mesh filename='model://a.stl' scale='1 1 1'/>", true},
        {MeshShape{.file = "/a.dae", .submesh = "lid"}, "<mesh filename='/a.dae' scale='1 1 1'/>", false},
        {CapsuleShape{1, 3}, "<cylinder radius='1' length='5'/>", false},
        {ConeShape{1, 3}, "<cylinder radius='1' length='3'/>", false},
        {EllipsoidShape{{1, 2, 6}}, "<sphere radius='3'/>", false},
        {PlaneShape{.size = {4, 5}}, "<box size='4 5 0.001'/>", false},
        {HeightmapShape{}, "<box size='0.001 0.001 0.001'/>", false}};
    for (const auto& [shape, xml, isExact] : cases) {
        bool exact = true;
        EXPECT_EQ(flatXmlOf(geometryElement(shape, true, exact).children.at(0)), xml);
        EXPECT_EQ(exact, isExact) << xml;
    }
}

TEST_F(ElementWriters, AMaterialStatesOnlyTheColoursThatItHas) {
    EXPECT_EQ(flatXmlOf(sdfMaterialElement(
                  {.diffuse = {1, 0, 0}, .emissive = {0, 1, 0}, .opacity = 0.5F, .albedoMap = "/t.png"})),
              "<material><ambient>1 0 0 0.5</ambient><diffuse>1 0 0 0.5</diffuse><emissive>0 1 0 1</emissive>"
              "<pbr><metal><albedo_map>/t.png</albedo_map></metal></pbr></material>");
}

TEST_F(ElementWriters, LumpedInertiaFollowsTheParallelAxisTheorem) {
    const std::string inertia = "<inertia ixx='1' iyy='2' izz='3'/></inertial></link>";
    readRobot("<link name='a'><inertial><mass value='3'/>" + inertia +
              "<link name='b'><inertial><mass value='1'/>" + inertia +
              "<joint name='j' type='fixed'><parent link='a'/><child link='b'/><origin xyz='4 0 0' rpy='0 0 "
              "1.57079632679'/></joint>");
    const Inertial merged = mergedInertialOf(world, 0);
    EXPECT_EQ(merged.mass, 4);
    EXPECT_TRUE(isAtPose(merged.linkFromInertial, {1, 0, 0, 0, 0, 0}));
    // The turn swaps b's ixx and iyy. The offsets add 3 * 1² + 1 * 3² about Y and Z.
    EXPECT_LT((merged.inertia - Eigen::Matrix3d{{3, 0, 0}, {0, 15, 0}, {0, 0, 18}}).norm(), 1e-9);
}

TEST_F(ElementWriters, AFrameIsAnSdfFrameOrAUrdfLinkOnAFixedJoint) {
    const Pose pose = poseAt({1, 2, 3}, {0, 0, 0.5});
    EXPECT_EQ(flatXmlOf(frameElements("f", "l", pose, false).at(0)),
              "<frame name='f' attached_to='l'><pose>1 2 3 0 0 0.5</pose></frame>");
    EXPECT_EQ(flatXmlOf({.name = "robot", .children = frameElements("f", "l", pose, true)}),
              "<robot><link name='f'/><joint name='f_joint' type='fixed'><parent link='l'/><child link='f'/>"
              "<origin xyz='1 2 3' rpy='0 0 0.5'/></joint></robot>");
    EXPECT_THAT(howToPublishFrame("f", "l", pose),
                testing::EndsWith("static_transform_publisher 1 2 3 0.5 0 0 l f"));
}

TEST_F(ElementWriters, PosesAreComparedAtTwoTolerances) {
    const Pose origin = Pose::Identity();
    EXPECT_TRUE(posesEqual(origin, poseAt({9e-5, 0, 0}, {0, 0, 0.0019})));
    EXPECT_FALSE(posesEqual(origin, poseAt({1.1e-4, 0, 0})));
    EXPECT_FALSE(posesEqual(origin, poseAt({0, 0, 0}, {0, 0, 0.0021})));
    EXPECT_TRUE(posesRoughlyEqual(origin, poseAt({0.009, 0, 0}, {0, 0, 0.019})));
    EXPECT_FALSE(posesRoughlyEqual(origin, poseAt({0.011, 0, 0})));
    EXPECT_FALSE(posesRoughlyEqual(origin, poseAt({0, 0, 0}, {0, 0, 0.021})));
}

TEST_F(ElementWriters, ACamerasFrameIdMustBeAnOpticalFrameAtItsPose) {
    readModel(R"(<link name='l'><pose>0 0 1 0 0 0</pose><sensor name='s' type='camera'/></link>
      <frame name='exact' attached_to='l'><pose degrees='true'>0 0 0 -90 0 -90</pose></frame>
      <frame name='near'><pose relative_to='exact'>0.005 0 0 0 0 0</pose></frame>
      <frame name='s_optical_frame'/>)");
    const std::vector<std::tuple<std::string, FrameFit, std::string, bool>> cases{
        {"exact", FrameFit::Exact, "exact", false},
        {"ns/exact", FrameFit::Exact, "ns/exact", false},
        {"near", FrameFit::Near, "near", false},
        {"near", FrameFit::Exact, "s_optical_frame_2", true},
        {"l", FrameFit::Near, "s_optical_frame_2", true},
        {"unused", FrameFit::Exact, "unused", true},
        {"unused", FrameFit::Near, "s_optical_frame_2", true},
        {"odom", FrameFit::Exact, "s_optical_frame_2", true}};
    for (const auto& [stated, fit, name, isNew] : cases) {
        const DataFrame frame = dataFrameOf(world, sensorNamed("s"), stated, fit);
        EXPECT_EQ(std::pair(frame.name, frame.isNew), std::pair(name, isNew)) << stated;
    }
}

TEST_F(ElementWriters, ANewSensorOfEachTypeReadsBackWithoutErrors) {
    for (const std::string& type : sensorTypes()) {
        if (type == "p3d") // it is written as a plugin
            continue;
        readModel(
            fmt::format("<link name='l'>{}</link>", flatXmlOf(newSensorElement("s", type, Dialect::Gz))));
        EXPECT_FALSE(problems.hasErrors()) << type;
        EXPECT_EQ(sensorNamed("s").repeats, type == "multicamera" ? 2 : 1) << type;
    }
    const Element pair = newSensorElement("s", "multicamera", Dialect::Classic);
    EXPECT_EQ(textAt(pair, "camera[right]/pose"), "0 -0.07 0 0 0 0");
    EXPECT_EQ(textAt(pair, "camera[left]/image/width"), "640");
    EXPECT_EQ(pair.child("topic"), nullptr);
    EXPECT_EQ(newSensorElement("my eye", "camera", Dialect::Gz).childText("topic"), "my_eye/image");
}

TEST_F(ElementWriters, ACopyOfASensorGetsNamesAndTopicsOfItsOwn) {
    const Element sensor = parsedElement(R"(<sensor name='front'><topic>front/image</topic>
      <trigger_topic>a/shoot</trigger_topic><plugin name='gz::sim::Kept'/><plugin name='front_driver'/>
      <plugin name='node'><cameraName>ns/eye</cameraName><imageTopicName>raw</imageTopicName>
        <cameraInfoTopicName>/info</cameraInfoTopicName></plugin></sensor>)");
    std::vector<std::string> texts;
    for (const DistinctValue& value : distinctValues(sensor, "rear"))
        texts.push_back(value.text);
    EXPECT_EQ(join(texts, " "), "rear rear/image rear/shoot rear_driver rear_plugin ns/rear /rear/info");
}

} // namespace
} // namespace rigsight
