#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Pose poseOfSensor(const World& world, const std::string& name) {
    const Sensor& sensor = world.sensorNamed(name, "");
    return worldFromSensorOf(sensor, {kindOf(sensor), sensor.settings}, place(world));
}

TEST(Sdf, ReadsLinksJointsCollisionsAndInertials) {
    const Scratch scratch;
    const Document document = openText(scratch, R"(<sdf version="1.9"><model name="m"><pose>1 0 0 0 0 0</pose>
      <link name="arm"><pose relative_to="hinge"/>
        <inertial><pose>0 0 0.1 0 0 0</pose><mass>2</mass><inertia><ixx>3</ixx><ixz>0.5</ixz></inertia></inertial>
        <collision name="c"><pose relative_to="base"/><geometry><capsule><radius>0.1</radius><length>2</length></capsule></geometry></collision>
      </link>
      <link name="base"/>
      <joint name="hinge" type="revolute"><pose relative_to="base" degrees="true">0 0 1 0 0 90</pose>
        <parent>base</parent><child>arm</child>
        <axis><xyz expressed_in="__model__">2 0 0</xyz><limit><lower>-1</lower><upper>inf</upper></limit></axis>
        <sensor name="ft" type="force_torque"><pose>1 0 0 0 0 0</pose></sensor>
      </joint></model></sdf>)");
    const World& world = document.world();
    EXPECT_FALSE(document.snapshot().problems.hasErrors());
    const Link& arm = world.links.at(0);
    EXPECT_TRUE(arm.modelFromLink.isApprox(poseAt({0, 0, 1}, {0, 0, pi / 2})));
    EXPECT_EQ(arm.inertial->mass, 2);
    EXPECT_EQ(arm.inertial->inertia(2, 0), 0.5);
    EXPECT_EQ(arm.inertial->linkFromInertial.translation().z(), 0.1);
    EXPECT_EQ(std::get<CapsuleShape>(arm.collisions.at(0).shape).length, 2);
    EXPECT_TRUE(arm.collisions[0].linkFromCollision.isApprox(arm.modelFromLink.inverse()));
    const Joint& hinge = world.joints.at(0);
    EXPECT_EQ(std::tuple(hinge.parent, hinge.child, hinge.lower), std::tuple(1, 0, -1.0));
    EXPECT_TRUE(hinge.axis.isApprox(-Vec3::UnitY()));
    EXPECT_TRUE(poseOfSensor(world, "m::hinge::ft").translation().isApprox(Vec3(1, 1, 1)));
}

TEST(Sdf, IncludesAreRenamedPlacedAndMerged) {
    const Scratch scratch;
    scratch.write("models/cam/model.config",
                  "<model><sdf version='1.9'>old.sdf</sdf><sdf version='1.10'>new.sdf</sdf></model>");
    scratch.write("models/cam/old.sdf", "<sdf/>");
    scratch.write("models/cam/new.sdf", "<sdf><model name='cam'><link name='body'><pose>0 0 1 0 0 "
                                        "0</pose><sensor name='s' type='camera'/></link></model></sdf>");
    const Document document = openText(scratch, worldOf(R"(
      <include><uri> model://cam </uri><name>a</name><pose>5 0 0 0 0 0</pose></include>
      <include><uri>model://cam</uri><name>b</name><pose>5 0 0 0 0 0</pose><placement_frame>body</placement_frame></include>
      <model name="c"><include merge="true"><uri>model://cam</uri><pose>0 2 0 0 0 0</pose></include></model>)"));
    EXPECT_THAT(textsOf(document.snapshot().problems), IsEmpty());
    EXPECT_EQ(poseOfSensor(document.world(), "a::body::s").translation(), Vec3(5, 0, 1));
    EXPECT_EQ(poseOfSensor(document.world(), "b::body::s").translation(), Vec3(5, 0, 0));
    EXPECT_EQ(poseOfSensor(document.world(), "c::body::s").translation(), Vec3(0, 2, 1));
    EXPECT_EQ(failureOf([&] { document.world().sensorNamed("s", ""); }).code, "sensor-ambiguous");
}

TEST(Urdf, GazeboBlocksAddSensorsLabelsAndHeat) {
    const Scratch scratch;
    scratch.write("pkg/meshes/card.obj", "v 0 -1 -1\nv 0 0 1\nv 0 1 -1\nf 1 2 3\n");
    const std::string sensors = sensorXml("depth", "depth_camera", "", "<pose>0.25 0 0 0 0 0</pose>") +
                                sensorXml("heat", "thermal") + sensorXml("labels", "segmentation");
    const fs::path file = scratch.write("pkg/urdf/r.urdf", R"(<robot name="r">
      <material name="red"><color rgba="1 0 0 1"/></material>
      <link name="base"><visual><origin xyz="0 3 1" rpy="0 0 1.5707963268"/><material name="red"/>
        <geometry><mesh filename="package://pkg/meshes/card.obj" scale="1 0.1 0.1"/></geometry></visual>
        <inertial><mass value="4"/><inertia ixx="1" iyy="2" izz="3" ixy="0" ixz="0" iyz="0"/></inertial></link>
      <link name="head"/>
      <joint name="neck" type="fixed"><parent link="base"/><child link="head"/><origin xyz="0 1 1" rpy="0 0 1.5707963268"/></joint>
      <gazebo reference="base"><visual><plugin filename="gz-sim-label-system" name="gz::sim::systems::Label"><label>7</label></plugin></visual></gazebo>
      <gazebo reference="base"><visual><plugin filename="ignition-gazebo-thermal-system" name="ignition::gazebo::systems::Thermal">
        <temperature>350</temperature></plugin></visual></gazebo>
      <gazebo reference="head">)" + sensors + "</gazebo></robot>");
    const Document document = openToRender(file, {.surroundings = ReadOptions::Surroundings::Nothing});
    EXPECT_THAT(textsOf(document.snapshot().problems), IsEmpty());
    EXPECT_TRUE((document.world().links[0].visuals[0].material->diffuse == Colour(1, 0, 0)).all());
    EXPECT_EQ(document.world().links[0].inertial->inertia(1, 1), 2);
    EXPECT_NEAR(imageOf<float>(measure(document, "depth"), "depth").at(50, 40), 1.75, 1e-6);
    EXPECT_EQ(imageOf<uint16_t>(measure(document, "heat"), "thermal").at(50, 40), 35000);
    EXPECT_EQ(imageOf<uint16_t>(measure(document, "heat"), "thermal").at(60, 40), 28815)
        << "past the scaled card is air";
    EXPECT_EQ(imageOf<LabelPixel>(measure(document, "labels"), "labels").at(50, 40).label, 7);
}

TEST(BadInput, IsReportedAtItsLineAndTheRestStillRenders) {
    const Scratch scratch;
    scratch.write("broken.stl", "not a mesh");
    // Assimp crashes on the first of these and never returns from the second.
    const std::string header =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
    scratch.write("wild.ply",
                  header + "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 "
                           "0\n0 1 0\n4 0 1 2 999999999\n");
    scratch.write("cut.ply", header);
    scratch.write("broken.png", "not an image");
    scratch.write("torn.sdf", "<sdf>\n<model>");
    const std::string textured =
        "<material><pbr><metal><albedo_map>broken.png</albedo_map></metal></pbr></material>";
    const std::vector<std::tuple<std::string, std::string, std::string>> cases{
        {prop("p", "", "<mesh><uri>gone.dae</uri></mesh>"), "w.sdf:2: warning",
         "cannot find the mesh 'gone.dae'"},
        {prop("p", "", "<mesh><uri>wild.ply</uri></mesh>"), "w.sdf:2: warning", "wild.ply' is left out"},
        {prop("p", "", "<mesh><uri>cut.ply</uri></mesh>"), "w.sdf:2: warning", "cut.ply' is left out"},
        {prop("p", "", "<mesh><uri>broken.stl</uri></mesh>"), "w.sdf:2: warning", "broken.stl' is left out"},
        {prop("p", "-5 0 0 0 0 0", boxOf("1 1 1"), textured), "w.sdf:2: warning", "broken.png' is left out"},
        {prop("p", "-5 0 0 0 0 0", boxOf("1 -1 1")), "w.sdf:2: error", "below the minimum of 0"},
        {prop("p", "-5 0 0 0 0 0", boxOf("0,5 1 1")), "w.sdf:2: error", "decimal comma"},
        {prop("p", "1 2 3", "<empty/>"), "w.sdf:2: error", "has 3 numbers where 6 are needed"},
        {prop("p", "nan 0 0 0 0 0", "<empty/>"), "w.sdf:2: error", "is not 6 numbers"},
        {prop("p", "", "<empty/>", "", -4), "w.sdf:2: error", "from 0 to 65535"},
        {"<model name='p'><pose relative_to='wal'/></model>\n", "w.sdf:2: error", "did you mean 'wall'"},
        {"<model name='p'><pose relative_to='p'/></model>\n", "w.sdf:2: error", "depends on itself"},
        {"<include><uri>model://absent</uri></include>\n", "w.sdf:2: warning", "cannot find the model"},
        {"<include><uri>torn.sdf</uri></include>\n", "torn.sdf:2: error", "<model> is never closed"},
    };
    const std::string rest = prop("wall", "2.5 0 0 0 0 0", boxOf("1 9 9")) + rig(sensorXml("s", "rgbd"));
    for (const auto& [content, start, cause] : cases) {
        const Document document = openToRender(scratch.write("w.sdf", worldOf(content + rest)));
        EXPECT_THAT(textsOf(document.snapshot().problems),
                    ElementsAre(AllOf(StartsWith(start), HasSubstr(cause))));
        EXPECT_FLOAT_EQ(imageOf<float>(measure(document, "s"), "depth").at(50, 40), 2) << cause;
    }
}

TEST(BadInput, ANonsenseSensorValueFallsBackToItsDefault) {
    const Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<image>\n<width>wide</width></image>", "camera/image/width is 'wide'"},
        {"<image>\n<width>99999999</width></image>", "from 1 to 16384 px"},
        {"<image>\n<width>16000</width><height>16000</height></image>", "the limit is 70 million"},
        {"\n<horizontal_fov>90</horizontal_fov>", "for 90 degrees, write 1.5708"},
        {"<clip>\n<near>5</near><far>1</far></clip>", "is not below camera/clip/far"},
        {"\n<box_type>4d</box_type>", "not one of visible_2d, full_2d, 3d"},
    };
    for (const auto& [inCamera, cause] : cases) {
        const Document document = openText(
            scratch,
            worldOf(rig("<sensor name='s' type='boundingbox'><camera>" + inCamera + "</camera></sensor>")));
        EXPECT_THAT(textsOf(document.snapshot().problems),
                    ElementsAre(AllOf(StartsWith("test.sdf:3: error"), HasSubstr(cause))));
        EXPECT_THAT(document.world().sensors.at(0).settings, IsEmpty());
    }
}

TEST(BadInput, LoopsAreRefused) {
    const Scratch scratch;
    const Document cycle = openText(
        scratch, "<sdf><model name='m'><link name='l'/><include><uri>test.sdf</uri></include></model></sdf>");
    EXPECT_THAT(textsOf(cycle.snapshot().problems), ElementsAre(EndsWith("[include-cycle]")));
    EXPECT_EQ(cycle.world().links.size(), 1);
    const Document loop = openText(scratch, R"(<robot name="r"><link name="a"/><link name="b"/>
      <joint name="ab" type="fixed"><parent link="a"/><child link="b"/></joint>
      <joint name="ba" type="fixed"><parent link="b"/><child link="a"/></joint></robot>)");
    EXPECT_THAT(textsOf(loop.snapshot().problems), ElementsAre(EndsWith("[frame-cycle]")));
    EXPECT_EQ(place(loop.world()).worldFromLink.size(), 2);
}

TEST(Meshes, ASubmeshIsShownAloneAndCanBeCentred) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "two.obj",
        "g near\nv 1 -1 -1\nv 1 0 1\nv 1 1 -1\nf 1 2 3\ng far\nv 3 -1 -1\nv 3 0 1\nv 3 1 -1\nf 4 5 6\n");
    for (const auto& [submesh, depth] :
         {std::pair{"", 2.0F},
          {"<submesh><name>far</name></submesh>", 4.0F},
          {"<submesh><name>far</name><center>true</center></submesh>", 1.0F}}) {
        const auto m =
            measureWorld(prop("p", "1 0 0 0 0 0", "<mesh><uri>" + file + "</uri>" + submesh + "</mesh>") +
                         rig(sensorXml("s", "depth")));
        EXPECT_FLOAT_EQ(imageOf<float>(m, "depth").at(50, 40), depth) << submesh;
    }
}

TEST(Materials, ComeFromScriptsAndGazebosNames) {
    const Scratch scratch;
    scratch.write("m/scripts/a.material",
                  "material Base : Gazebo/Red { technique { pass {\n texture_unit { texture t.png } } } }\n"
                  "material Mine : Base\n{\n emissive 0 0.5 0 // green\n}\n");
    scratch.write("m/textures/t.png", "");
    const Document document = openText(
        scratch,
        R"(<robot name="r"><link name="a"><visual><geometry><sphere radius="1"/></geometry></visual></link>
      <link name="b"><visual><geometry><sphere radius="1"/></geometry></visual></link>
      <gazebo reference="a"><material>Gazebo/BlueTransparent</material></gazebo>
      <gazebo reference="b"><visual><material><script><uri>model://m/scripts</uri><name>Mine</name></script></material></visual></gazebo></robot>)");
    const Material& named = *document.world().links[0].visuals[0].material;
    const Material& scripted = *document.world().links[1].visuals[0].material;
    EXPECT_TRUE((named.diffuse == Colour(0, 0, 1)).all() && named.opacity == 0.5F);
    EXPECT_TRUE((scripted.diffuse == Colour(1, 0, 0)).all() &&
                (scripted.emissive == Colour(0, 0.5F, 0)).all());
    EXPECT_EQ(canonicalPath(scripted.albedoMap), scratch / "m/textures/t.png");
}

TEST(Stage, StaysPutWhenASensorIsRaised) {
    const Scratch scratch;
    const auto floorDepth = [&](const std::string& z) {
        const std::string model = rig(sensorXml("s", "depth", "", "<pose>0 0 " + z + " 0 0 0</pose>"));
        return imageOf<float>(measure(openToRender(scratch.write("m.sdf", "<sdf>" + model + "</sdf>")), "s"),
                              "depth")
            .at(50, 79);
    };
    // The bottom row looks down by 39.5 pixels in 100.
    EXPECT_NEAR(floorDepth("0.2") - floorDepth("0"), 0.2 / 0.395, 1e-4);
}

TEST(Samples, AreClean) {
    for (const fs::path& file : {bundledModels() / "rover/model.sdf", bundledModels() / "stage/world.sdf"})
        EXPECT_THAT(textsOf(openToRender(file).snapshot().problems), IsEmpty()) << file;
}

TEST(Stage, GivesALoneCameraSomethingToSeeWhereverItLooks) {
    const Scratch scratch;
    for (const char* pose :
         {"0 0 0 0 0 0", "0 0 0 0 0 1.57", "0 0 0 0 0 3.14", "0 0 0 0 0 -1.57", "0 0 0 0 1.57 0"}) {
        const std::string model =
            replaceAll(rig(sensorXml("s", "boundingbox", "", std::string("<pose>") + pose + "</pose>")),
                       "<link", "<pose>40 -7 0 0 0 2</pose><link");
        const Document document = openToRender(scratch.write("m.sdf", "<sdf>" + model + "</sdf>"));
        EXPECT_GE(measure(document, "s").get<BoxesReading>("boxes").boxes.size(), 3) << pose;
    }
}

} // namespace
} // namespace rigsight
