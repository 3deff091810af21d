// URDF robots: links, joints, materials, `<gazebo>` blocks and the lumping of fixed joints.

#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class UrdfRobots : public WorldFileTest {
protected:
    static std::string joint(const std::string& parent, const std::string& child,
                             const std::string& type = "fixed", const std::string& more = "") {
        return fmt::format(
            "<joint name='to_{1}' type='{2}'><parent link='{0}'/><child link='{1}'/>{3}</joint>", parent,
            child, type, more);
    }
    static std::string ball(const std::string& more = "") {
        return "<visual><geometry><sphere radius='1'/></geometry>" + more + "</visual>";
    }
    const std::string twoLinks = "<link name='a'/><link name='b'/>";
};

TEST_F(UrdfRobots, LinksArePlacedDownTheTreeInAnyOrder) {
    readRobot("<link name='c'/>" + twoLinks + joint("b", "c", "fixed", "<origin xyz='2 0 0'/>") +
              joint("a", "b", "continuous", "<origin xyz='0 0 1' rpy='0 0 1.57079632679'/>"));
    expectProblems({});
    EXPECT_TRUE(world.fromUrdf && world.staged && !world.declared);
    EXPECT_TRUE(isAtPose(linkNamed("a").modelFromLink, {}));
    EXPECT_TRUE(isAtPose(linkNamed("c").modelFromLink, {0, 2, 1, 0, 0, pi / 2}));
    EXPECT_EQ(world.joints[0].id, "r::to_c");
    EXPECT_EQ(std::pair(world.joints[0].parent, world.joints[0].child), std::pair(2, 0));
}

TEST_F(UrdfRobots, AJointTurnsAboutXAndOnlyAContinuousOneHasNoLimits) {
    const std::string limit = "<limit lower='-1' upper='2'/>";
    readRobot(twoLinks + "<link name='c'/><link name='d'/>" + joint("a", "b", "revolute", limit) +
              joint("a", "c", "continuous", limit + "<axis xyz='0 0 -2'/>") +
              joint("a", "d", "prismatic", "<mimic joint='to_b' multiplier='-2' offset='0.5'/>"));
    const std::vector<Joint>& joints = world.joints;
    EXPECT_EQ(joints[0].axis, Vec3(1, 0, 0));
    EXPECT_EQ(std::pair(joints[0].lower, joints[0].upper), std::pair(-1.0, 2.0));
    EXPECT_EQ(joints[1].axis, Vec3(0, 0, -1));
    EXPECT_EQ(joints[1].lower, -INFINITY);
    EXPECT_EQ(std::pair(joints[2].lower, joints[2].upper), std::pair(0.0, 0.0));
    EXPECT_EQ(std::tuple(joints[2].leader, joints[2].multiplier, joints[2].offset), std::tuple(0, -2.0, 0.5));
}

TEST_F(UrdfRobots, ALinkHasItsShapesAndInertia) {
    readRobot(R"(<link name='a'>
      <collision name='box'><origin xyz='1 2 3' rpy='0.1 0.2 0.3'/><geometry><box size='4 5 6'/></geometry></collision>
      <collision><geometry><cylinder radius='1' length='2'/></geometry></collision>
      <collision><geometry><capsule radius='3' length='4'/></geometry></collision>
      <inertial><origin xyz='0 0 7'/><mass value='8'/>
        <inertia ixx='1' ixy='2' ixz='3' iyy='4' iyz='5' izz='6'/></inertial></link>)");
    const Link& link = linkNamed("a");
    EXPECT_EQ(link.collisions.at(0).name, "box");
    EXPECT_TRUE(isAtPose(link.collisions[0].linkFromCollision, {1, 2, 3, 0.1, 0.2, 0.3}));
    EXPECT_EQ(std::get<BoxShape>(link.collisions[0].shape).size, Vec3(4, 5, 6));
    EXPECT_EQ(std::get<CylinderShape>(link.collisions.at(1).shape).length, 2);
    EXPECT_EQ(std::get<CapsuleShape>(link.collisions.at(2).shape).radius, 3);
    EXPECT_TRUE(isAtPose(link.inertial->linkFromInertial, {0, 0, 7, 0, 0, 0}));
    EXPECT_EQ(link.inertial->mass, 8);
    EXPECT_EQ(link.inertial->inertia, (Eigen::Matrix3d{{1, 2, 3}, {2, 4, 5}, {3, 5, 6}}));
}

TEST_F(UrdfRobots, AMaterialDefinedInOneVisualServesAnEarlierOne) {
    const std::string texture = scratch.write("t.png", "");
    readRobot("<link name='a'>" + ball("<material name='glass'/>") +
              ball("<material name='glass'><color rgba='0 0 1 0.5'/></material>") +
              ball("<material name='wood'><texture filename='t.png'/></material>") + "\n" +
              ball("<material name='gold'/>") + "</link>");
    expectProblems({{"3: warning", "material-unknown", "'gold'"}});
    const std::vector<Visual>& visuals = linkNamed("a").visuals;
    EXPECT_TRUE(isRgb(visuals[0].material.value().diffuse, 0, 0, 1));
    EXPECT_EQ(visuals[0].material->opacity, 0.5F);
    EXPECT_TRUE(isRgb(visuals[2].material.value().diffuse, 1, 1, 1));
    EXPECT_EQ(visuals[2].material->albedoMap, texture);
    EXPECT_FALSE(visuals[3].material);
}

TEST_F(UrdfRobots, MistakesAreReportedAtTheirLines) {
    const std::vector<std::pair<std::string, ExpectedProblem>> cases{
        {joint("aa", "b"), {"3: error", "frame-unknown", "did you mean 'a'"}},
        {"<joint name='j' type='fixed'><child link='b'/></joint>",
         {"3: error", "value-invalid", "has no <parent>"}},
        {joint("a", "b") + "<joint name='j' type='floating'><parent link='a'/><child link='b'/></joint>",
         {"3: error", "frame-cycle", "already has a parent"}},
        {"<link name='c'><visual><geometry><cone/></geometry></visual></link>",
         {"3: error", "geometry-unsupported", "<cone>"}},
        {"<link name='c'><inertial><mass value='-1'/></inertial></link>",
         {"3: error", "value-invalid", "minimum of 0"}},
        {"<sensor name='s'/>", {"3: warning", "element-ignored", "<gazebo reference>"}},
        {"<gazebo><sensor name='s' type='imu'/></gazebo>", {"3: warning", "element-ignored", "no reference"}},
        {"<gazebo reference='nose'/>", {"3: warning", "gazebo-reference-unknown", "'nose'"}},
        {"<gazebo reference='a'><light><pose relative_to='nose'/></light></gazebo>",
         {"3: error", "frame-unknown", "'nose'"}}};
    for (const auto& [content, problem] : cases) {
        readRobot(fmt::format("{}\n{}", twoLinks, content));
        expectProblems({problem});
    }
}

TEST_F(UrdfRobots, AGazeboBlockAddsToItsLinkJointOrModel) {
    readRobot("<link name='a'/><link name='b'>" + ball() +
              "<collision><geometry><sphere radius='1'/></geometry></collision></link>" +
              joint("a", "b", "continuous", "<origin xyz='0 0 1'/>") + R"(
      <gazebo><pose>9 0 0 0 0 0</pose></gazebo>
      <gazebo reference='b'><laserRetro>40</laserRetro><material><diffuse>0 1 0</diffuse></material>
        <light name='lamp'><pose relative_to='a'>1 0 0 0 0 0</pose></light>
        <projector name='p'><pose>0 2 0 0 0 0</pose><fov>0.5</fov><near_clip>1</near_clip><far_clip>3</far_clip></projector>
        <sensor name='imu' type='imu'><pose relative_to='__model__'/></sensor></gazebo>
      <gazebo reference='to_b'><laserRetro>1</laserRetro><sensor name='ft' type='force_torque'/></gazebo>)");
    EXPECT_FALSE(problems.hasErrors());
    EXPECT_TRUE(isAtPose(world.models[0].worldFromModel, {9, 0, 0, 0, 0, 0}));
    EXPECT_EQ(linkNamed("b").collisions[0].laserRetro, 40);
    EXPECT_TRUE(isRgb(linkNamed("b").visuals[0].material.value().diffuse, 0, 1, 0));
    EXPECT_EQ(world.lights.at(0).link, 1);
    EXPECT_TRUE(isAtPose(world.lights[0].parentFromLight, {1, 0, -1, 0, 0, 0}));
    const Projector& projector = world.projectors.at(0);
    EXPECT_TRUE(isAtPose(projector.linkFromProjector, {0, 2, 0, 0, 0, 0}));
    EXPECT_EQ(std::tuple(projector.link, projector.fov, projector.near, projector.far),
              std::tuple(1, 0.5, 1.0F, 3.0F));
    EXPECT_TRUE(isAtPose(sensorNamed("imu").linkFromMount, {0, 0, -1, 0, 0, 0}));
    EXPECT_EQ(sensorNamed("ft").id, "r::to_b::ft");
    EXPECT_EQ(std::pair(sensorNamed("ft").link, sensorNamed("ft").joint), std::pair(1, 0));
}

TEST_F(UrdfRobots, APartOfARobotGetsTheLinksThatItNames) {
    read("<robot>" + joint("a", "b", "fixed", "<origin xyz='1 0 0'/>") +
         "<gazebo reference='c'/><gazebo reference='to_b'/></robot>");
    expectProblems({});
    ASSERT_EQ(world.links.size(), 3);
    EXPECT_EQ(world.links[2].id, "robot::c");
    EXPECT_TRUE(linkNamed("b").element->implied);
    EXPECT_TRUE(isAtPose(linkNamed("b").modelFromLink, {1, 0, 0, 0, 0, 0}));
}

TEST_F(UrdfRobots, FixedLinksAreLumpedIntoTheNearestLinkThatGazeboKeeps) {
    readRobot(twoLinks +
              "<link name='c'/><link name='d'/><link name='e'/><link name='f'/><link name='world'/>" +
              joint("world", "a") + joint("b", "c") + joint("a", "b") + joint("c", "d", "continuous") +
              joint("d", "e") + joint("a", "f") +
              "<gazebo reference='to_f'><disableFixedJointLumping>true</disableFixedJointLumping></gazebo>");
    std::vector<int> survivors(world.links.size());
    std::ranges::transform(world.links, survivors.begin(), &Link::lumpedInto);
    EXPECT_EQ(survivors, (std::vector{none, 0, 0, none, 3, none, none}));
}

TEST_F(UrdfRobots, SensorsThatLumpingWouldGiveOneNameAreReported) {
    const std::string sensors = R"(<gazebo reference='a'><sensor name='s' type='imu'/></gazebo>
      <gazebo reference='b'><sensor name='s' type='imu'/></gazebo>)";
    readRobot(twoLinks + joint("a", "b") + sensors);
    expectProblems({{"3: warning", "name-duplicate", "'r::a::s'"}});
    readRobot(twoLinks + joint("a", "b", "continuous") + sensors);
    expectProblems({});
}

} // namespace
} // namespace rigsight
