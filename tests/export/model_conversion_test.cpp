// Whole models converted from URDF to SDF and back, and whole worlds suited to their target.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/export/export_files.h"
#include "core/text/xml/element_path.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string heavyLink(const std::string& name, const std::string& content = "") {
    return fmt::format("<link name='{}'><inertial><mass value='1'/><inertia ixx='1' ixy='0' ixz='0' iyy='1' "
                       "iyz='0' izz='1'/></inertial>{}</link>",
                       name, content);
}

std::string jointOnBase(const std::string& name, const std::string& type, const std::string& child,
                        const std::string& content = "") {
    return fmt::format("<joint name='{}' type='{}'><parent link='base'/><child link='{}'/>{}</joint>", name,
                       type, child, content);
}

std::string urdfRobotOf(const std::string& content) {
    return "<robot name='r'>" + content + "</robot>";
}

std::string sdfModelOf(const std::string& content) {
    return "<sdf version='1.11'><model name='m'>" + content + "</model></sdf>";
}

class WholeExports : public testing::Test {
protected:
    /// Exports `xml`, and reads the result back.
    const World& convert(const std::string& xml, const char* target = "harmonic",
                         SnippetFormat format = SnippetFormat::Sdf) {
        result = exportOf(openText(scratch, xml, xml.starts_with("<robot") ? "in.urdf" : "in.sdf"),
                          {findTarget(target), format, true});
        copy = openText(scratch, result.text, "out" / result.files.at(0).path);
        return copy->world();
    }

    /// Expects the text at each path, below the exported file's first model or else its root.
    void expectValues(const std::map<std::string, std::string>& values) const {
        const World& world = copy->world();
        for (const auto& [path, text] : values)
            EXPECT_EQ(textAt(world.declared ? *world.trees[0].root : *world.models[0].element, path), text)
                << path << '\n'
                << result.text;
    }

    void expectNote(const std::string& text) const {
        EXPECT_THAT(textsOf(result.notes), Contains(HasSubstr(text)));
    }

    Scratch scratch;
    Export result;
    std::optional<Document> copy;
};

TEST_F(WholeExports, AUrdfCapsuleStaysOneWhereTheTargetHasCapsules) {
    const std::string geometry = "<geometry><capsule radius='0.1' length='0.5'/></geometry>";
    const std::string urdf = urdfRobotOf(
        heavyLink("base", "<visual>" + geometry + "</visual><collision>" + geometry + "</collision>"));
    for (const char* target : {"fortress", "harmonic"}) {
        convert(urdf, target);
        expectValues({{"link/visual/geometry/capsule/radius", "0.1"},
                      {"link/collision/geometry/capsule/length", "0.5"}});
        EXPECT_THAT(textsOf(result.notes), Not(Contains(HasSubstr("nearest"))));
    }
    convert(urdf, "classic-ros1");
    expectValues({{"link/visual/geometry/cylinder/length", "0.7"}});
    expectNote("nearest");
}

TEST_F(WholeExports, GazeboBlocksBecomeSdfSettings) {
    const std::string box = "<geometry><box size='1 1 1'/></geometry>";
    convert(
        urdfRobotOf(
            heavyLink("base", "<visual>" + box + "</visual><collision>" + box + "</collision>") +
            "<link name='wheel'/>" +
            jointOnBase("axle", "continuous", "wheel",
                        "<axis xyz='0 1 0'/><limit effort='3' velocity='4'/><dynamics damping='0.5'/>") +
            "<gazebo reference='base'><mu1>0.7</mu1><kp "
            "value='900'/><selfCollide>true</selfCollide><turnGravityOff>true</turnGravityOff>"
            "<material>Gazebo/Red</material><visual><cast_shadows>false</cast_shadows></visual></gazebo>"
            "<gazebo reference='axle'><springStiffness>8</springStiffness></gazebo><transmission name='t'/>"),
        "classic-ros1");
    expectValues({{"link/collision/surface/friction/ode/mu", "0.7"},
                  {"link/collision/surface/contact/ode/kp", "900"},
                  {"link/self_collide", "true"},
                  {"link/gravity", "false"},
                  {"link/visual/material/script/name", "Gazebo/Red"},
                  {"link/visual/cast_shadows", "false"},
                  {"link[wheel]/inertial/mass", "0.001"},
                  {"joint/@type", "revolute"},
                  {"joint/axis/xyz", "0 1 0"},
                  {"joint/axis/limit/effort", "3"},
                  {"joint/axis/limit/velocity", "4"},
                  {"joint/axis/dynamics/damping", "0.5"},
                  {"joint/axis/dynamics/spring_stiffness", "8"}});
    expectNote("'wheel' has no mass");
    expectNote("SDF has no <transmission>");
}

TEST_F(WholeExports, MimicJointsNeedHarmonicAndClashingNamesGetASuffix) {
    const std::string limit = "<limit lower='-1' upper='2' effort='1' velocity='1'/>";
    const std::string urdf = urdfRobotOf(
        heavyLink("base") + heavyLink("a") + heavyLink("b") + heavyLink("c") +
        jointOnBase("lead", "prismatic", "a", limit) +
        jointOnBase("b", "revolute", "b", limit + "<mimic joint='lead' multiplier='-2' offset='0.5'/>") +
        jointOnBase("free", "floating", "c"));
    convert(urdf);
    expectValues({{"joint[lead]/@type", "prismatic"},
                  {"joint[lead]/axis/limit/lower", "-1"},
                  {"joint[lead]/axis/limit/upper", "2"},
                  {"joint[b_joint]/axis/mimic/@joint", "lead"},
                  {"joint[b_joint]/axis/mimic/multiplier", "-2"},
                  {"joint[b_joint]/axis/mimic/offset", "0.5"},
                  {"joint[free]/@type", "fixed"}});
    expectNote("gains '_joint'");
    expectNote("no floating or planar joint");
    EXPECT_EQ(convert(urdf, "fortress").joints.at(1).leader, none);
    expectNote("fortress has no mimic joints");
}

TEST_F(WholeExports, APluginFollowsItsLinkIntoTheLinkThatAbsorbsIt) {
    convert(urdfRobotOf(heavyLink("base") + heavyLink("mast") +
                        jointOnBase("j", "fixed", "mast", "<origin xyz='0 0 2'/>") +
                        "<gazebo reference='mast'><light name='lamp' type='point'/></gazebo>"
                        "<gazebo><plugin name='p' "
                        "filename='libgazebo_ros_force.so'><bodyName>mast</bodyName><topicName>push</"
                        "topicName></plugin></gazebo>"),
            "classic-ros1");
    expectValues({{"plugin/bodyName", "base"},
                  {"link/inertial/mass", "2"},
                  {"link/inertial/pose", "0 0 1 0 0 0"},
                  {"link/inertial/inertia/ixx", "4"},
                  {"frame/@name", "mast"},
                  {"link/light/pose/@relative_to", "mast"}});
    expectNote("'mast' is merged away");
}

TEST_F(WholeExports, AUrdfLinksFrameMovesToItsJoint) {
    convert(sdfModelOf("<pose>0 0 5 0 0 0</pose><static>true</static><link name='base'/><link "
                       "name='arm'><pose>1 0 0 0 0 0</pose>"
                       "<collision name='c'><geometry><ellipsoid><radii>1 2 "
                       "6</radii></ellipsoid></geometry><surface><bounce/></surface></collision></link>"
                       "<link name='loose'><pose>0 3 0 0 0 0</pose></link><frame name='tip' "
                       "attached_to='arm'><pose>0.5 0 0 0 0 0</pose></frame>"
                       "<joint name='j' type='revolute'><pose>0 0 0.25 0 0 "
                       "0</pose><parent>base</parent><child>arm</child><axis><xyz>1 0 0</xyz>"
                       "<limit><lower>-1</lower><upper>2</upper><effort>7</effort></"
                       "limit><dynamics><friction>0.3</friction></dynamics></axis></joint>"),
            "harmonic", SnippetFormat::Urdf);
    expectValues({{"joint[j]/origin/@xyz", "1 0 0.25"},
                  {"link[arm]/collision/origin/@xyz", "0 0 -0.25"},
                  {"link[arm]/collision/geometry/sphere/@radius", "3"},
                  {"joint[j]/axis/@xyz", "1 0 0"},
                  {"joint[j]/limit/@lower", "-1"},
                  {"joint[j]/limit/@upper", "2"},
                  {"joint[j]/limit/@effort", "7"},
                  {"joint[j]/limit/@velocity", "1000000000"},
                  {"joint[j]/dynamics/@friction", "0.3"},
                  {"joint[2]/origin/@xyz", "0 3 0"},
                  {"joint[3]/origin/@xyz", "0.5 0 -0.25"},
                  {"gazebo[2]/pose", "0 0 5 0 0 0"},
                  {"gazebo[2]/static", "true"}});
    EXPECT_THAT(result.text, HasSubstr("<bounce"));
    expectNote("'arm' has a shape that URDF lacks");
}

TEST_F(WholeExports, SdfJointsTakeTheNearestUrdfType) {
    const auto joint = [](const char* name, const char* type, const char* parent, const char* axis = "") {
        return fmt::format(
            "<link name='{0}_link'/><joint name='{0}' "
            "type='{1}'><parent>{2}</parent><child>{0}_link</child><axis><xyz>0 0 1</xyz>{3}</axis></joint>",
            name, type, parent, axis);
    };
    convert(sdfModelOf(joint("a", "fixed", "world") + joint("b", "revolute", "a_link") +
                       joint("c", "ball", "a_link") +
                       joint("d", "prismatic", "a_link",
                             "<mimic joint='b'><multiplier>3</multiplier><offset>1</offset></mimic>")),
            "harmonic", SnippetFormat::Urdf);
    expectValues({{"joint[a]/parent/@link", "world"},
                  {"gazebo/preserveFixedJoint", "true"},
                  {"joint[b]/@type", "continuous"},
                  {"joint[c]/@type", "fixed"},
                  {"joint[d]/@type", "prismatic"},
                  {"joint[d]/mimic/@multiplier", "3"},
                  {"joint[d]/mimic/@offset", "1"}});
    expectNote("URDF has no joint like 'c'");
}

TEST_F(WholeExports, WhatUrdfCannotHoldIsRefused) {
    const std::string joint = "<joint name='j' type='fixed'><parent>a</parent><child>b</child></joint>";
    for (const auto& entry : std::map<std::string, std::string>{
             {worldOf(wallAt(1)), "one robot and no world"},
             {sdfModelOf("<link name='a'/>" + wallAt(1)), "holds other models"},
             {sdfModelOf("<link name='a'/><link name='b'/>" + joint + replaceAll(joint, "'j'", "'k'")),
              "two parent joints"}}) {
        const Diagnostic problem = failureOf([&] { convert(entry.first, "harmonic", SnippetFormat::Urdf); });
        EXPECT_EQ(problem.code, "export-unsupported");
        EXPECT_THAT(problem.message, HasSubstr(entry.second));
    }
}

TEST_F(WholeExports, OlderTargetsGetTheNearestShapesAndPlainPoses) {
    const std::string sdf = sdfModelOf(
        "<link name='l'><pose degrees='true'>0 0 0 0 0 90</pose><visual "
        "name='a'><geometry><ellipsoid><radii>1 2 6</radii></ellipsoid></geometry></visual>"
        "<visual "
        "name='b'><geometry><cone><radius>2</radius><length>1</length></cone></geometry></visual></link>");
    convert(sdf, "classic-ros2");
    expectValues({{"link/visual[a]/geometry/sphere/radius", "3"},
                  {"link/pose", "0 0 0 0 0 1.57079632679"},
                  {"link/pose/@degrees", ""}});
    EXPECT_THAT(result.text, HasSubstr(R"(<sdf version="1.7")"));
    convert(sdf, "fortress");
    expectValues({{"link/visual[a]/geometry/ellipsoid/radii", "1 2 6"},
                  {"link/visual[b]/geometry/cylinder/radius", "2"}});
    expectNote("fortress has no cone");
    convert(replaceAll(sdf, "1.11", "1.10"));
    expectValues({{"link/visual[b]/geometry/cone/radius", "2"}});
    EXPECT_THAT(result.text, HasSubstr(R"(<sdf version="1.10")"));
}

TEST_F(WholeExports, ALinkIsRepairedForGazeboSim) {
    const std::string geometry = "<geometry>" + boxOf("1 1 1") + "</geometry>";
    const World& world =
        convert(sdfModelOf("<link "
                           "name='l'><inertial><inertia><ixx>1</ixx><iyy>2</iyy><izz>5</izz></inertia></"
                           "inertial><collision name='x'>" +
                           geometry + "</collision><visual name='x'>" + geometry +
                           "<material><script><name>Gazebo/Red</name></script></material></visual></link>"));
    // Adding 2 to each moment makes the two smaller ones add up to the largest.
    const Vec3 moments = world.links.at(0).inertial.value().inertia.diagonal();
    EXPECT_NEAR(moments.x(), 3.04, 0.04);
    EXPECT_TRUE(moments.isApprox(Vec3(0, 1, 4) + Vec3::Constant(moments.x()), 1e-5));
    expectValues({{"link/visual/@name", "x_visual"},
                  {"link/visual/material/diffuse", "1 0 0 1"},
                  {"link/visual/material/script/name", ""}});
    expectNote("refuses this inertia");
}

TEST_F(WholeExports, IncludesAreInlinedWithTheirNamesAndPoses) {
    scratch.write("part.sdf",
                  sdfModelOf("<link name='part'><pose>0 1 0 0 0 0</pose></link><link name='bare'/>"));
    scratch.write(
        "lamp.sdf",
        "<sdf version='1.9'><light name='lamp' type='point'><pose>9 9 9 0 0 0</pose></light></sdf>");
    const World& world =
        convert(worldOf("<include><uri>part.sdf</uri><name>own</name><pose>2 0 0 0 0 0</pose></include>"
                        "<model name='host'><link name='l'/><include merge='true'><uri>part.sdf</uri><pose>0 "
                        "0 3 0 0 0</pose></include></model>"
                        "<include><uri>lamp.sdf</uri><name>spot</name><pose>0 0 4 0 0 "
                        "0</pose></include><include><uri>model://absent</uri></include>"));
    std::map<std::string, Vec3> positions;
    const Placement placement = place(world);
    for (size_t i = 0; i < world.links.size(); ++i)
        positions[world.links[i].id] = placement.worldFromLink[i].translation();
    EXPECT_EQ(positions, (std::map<std::string, Vec3>{{"own::part", {2, 1, 0}},
                                                      {"own::bare", {2, 0, 0}},
                                                      {"host::l", {0, 0, 0}},
                                                      {"host::part", {0, 1, 3}},
                                                      {"host::bare", {0, 0, 3}}}));
    EXPECT_EQ(world.lights.at(0).name, "spot");
    EXPECT_EQ(world.lights[0].parentFromLight.translation(), Vec3(0, 0, 4));
    EXPECT_THAT(result.text, Not(HasSubstr(".sdf")));
    expectNote("'model://absent' stays an include");
}

TEST_F(WholeExports, APopulationIsExpandedIntoItsModels) {
    const World& world =
        convert(worldOf("<population name='p'><model name='post'><link "
                        "name='l'/></model><distribution><type>grid</type><rows>2</rows><cols>3</"
                        "cols><step>1 1 0</step></distribution></population>"));
    EXPECT_EQ(world.models.size(), 6U);
    EXPECT_THAT(result.text, Not(HasSubstr("<population")));
}

} // namespace
} // namespace rigsight
