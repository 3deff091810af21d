// The rarer parts of SDF and URDF, checked by what a camera sees of them.

#include "core/base/text.h"
#include "core/document/missing_folders.h"
#include "core/sensors/kinds.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// 10 m up and looking down, with +X at the top of its 100x80 image and 10 pixels to the metre at z = 0.
const std::string fromAbove =
    rig(sensorXml("s", "rgbd_camera", "", "<pose degrees='true'>0 0 10 0 90 0</pose>"));

Measurement seenFromAbove(const Scratch& scratch, const std::string& content, double time = 0) {
    const Document document = openToRender(scratch.write("world.sdf", worldOf(content + fromAbove)));
    EXPECT_THAT(textsOf(document.snapshot().problems), IsEmpty());
    return Frame(document.snapshot().world, *document.assets(), {.time = time}, {})
        .measure(document.world().sensorNamed("s", ""));
}

/// Of whatever the pixel shows that would look at (x, y, z).
std::pair<int, int> pixelOf(const Vec3& point) {
    const double scale = 100 / (10 - point.z());
    return {static_cast<int>(50 - point.y() * scale), static_cast<int>(40 - point.x() * scale)};
}

double heightSeenAt(const Measurement& seen, const Vec3& point) {
    const auto [column, row] = pixelOf(point);
    return 10 - imageOf<float>(seen, "depth").at(column, row);
}

std::array<int, 3> colourSeenAt(const Measurement& seen, const Vec3& point) {
    const auto [column, row] = pixelOf(point);
    const Rgb8 pixel = imageOf<Rgb8>(seen, "rgb").at(column, row);
    return {pixel.r, pixel.g, pixel.b};
}

TEST(Polylines, AreSolidWithTheirHolesWhicheverWayTheyWind) {
    const auto outline = [](std::initializer_list<const char*> points) {
        std::string xml = "<polyline>";
        for (const char* point : points)
            xml += fmt::format("<point>{}</point>", point);
        return xml + "<height>2</height></polyline>";
    };
    const Scratch scratch;
    const std::string notched = outline({"-2 -2", "-2 2", "2 2", "2 1", "1 0", "2 -1", "2 -2", "-2 -2"});
    const Measurement seen = seenFromAbove(
        scratch, prop("p", "0 0 0 0 0 0", notched + outline({"-1.5 -1", "-1.5 1", "0 1", "0 -1"})));
    EXPECT_NEAR(heightSeenAt(seen, {1.5, 1.5, 2}), 2, 1e-4);
    EXPECT_NEAR(heightSeenAt(seen, {0.5, 0, 2}), 2, 1e-4);
    EXPECT_TRUE(std::isinf(heightSeenAt(seen, {1.7, 0, 2}))) << "the notch";
    EXPECT_TRUE(std::isinf(heightSeenAt(seen, {-0.6, 0, 2}))) << "the hole";
    EXPECT_NEAR(heightSeenAt(seen, {-1.5, 0, 1}), 10 - 150 / 16.5, 1e-3)
        << "the hole's wall, along the ray through row 56";
}

TEST(Heightmaps, RiseToTheirSizeAtTheBrightestPixelWithTheTopRowAtPlusY) {
    const Scratch scratch;
    cv::Mat heights(9, 9, CV_16U, cv::Scalar(0));
    heights(cv::Rect(0, 0, 4, 4)) = 30000;
    heights(cv::Rect(5, 0, 4, 4)) = 15000;
    cv::imwrite(scratch / "hill.png", heights);
    cv::imwrite(scratch / "red.png", cv::Mat(2, 2, CV_8UC3, cv::Scalar(0, 0, 255)));
    cv::imwrite(scratch / "blue.png", cv::Mat(2, 2, CV_8UC3, cv::Scalar(255, 0, 0)));
    const Measurement seen =
        seenFromAbove(scratch, prop("land", "0 0 0 0 0 0",
                                    "<heightmap><uri>hill.png</uri><size>6 6 2</size><pos>0 0 "
                                    "1</pos><texture><diffuse>red.png</diffuse></texture>"
                                    "<texture><diffuse>blue.png</diffuse></texture><blend><min_height>2.4</"
                                    "min_height></blend></heightmap>"));
    EXPECT_NEAR(heightSeenAt(seen, {-2, 2, 3}), 3, 1e-4);
    EXPECT_NEAR(heightSeenAt(seen, {2, 2, 2}), 2, 1e-4);
    EXPECT_NEAR(heightSeenAt(seen, {2, -2, 1}), 1, 1e-4);
    EXPECT_THAT(colourSeenAt(seen, {-2, 2, 3}), ElementsAre(0, 0, testing::Gt(50)));
    EXPECT_THAT(colourSeenAt(seen, {2, 2, 2}), ElementsAre(testing::Gt(50), 0, 0));
}

TEST(Actors, StandOnTheirPathAtTheirScale) {
    const Scratch scratch;
    scratch.write("skin.obj", "v -0.2 -0.2 1\nv 0.2 -0.2 1\nv 0.2 0.2 1\nv -0.2 0.2 1\nf 1 2 3 4\n");
    const std::string actor =
        R"(<actor name="a"><pose>0 1 0 0 0 0</pose><skin><filename>skin.obj</filename><scale>2</scale></skin>
      <script><trajectory id="0"><waypoint><time>0</time><pose>-2 0 0 0 0 0</pose></waypoint>
      <waypoint><time>4</time><pose>2 0 0 0 0 0</pose></waypoint></trajectory></script></actor>)";
    EXPECT_NEAR(heightSeenAt(seenFromAbove(scratch, actor), {-2, 1, 2}), 2, 1e-4);
    for (const double time : {3.0, 7.0}) {
        const Measurement seen = seenFromAbove(scratch, actor, time);
        EXPECT_NEAR(heightSeenAt(seen, {1, 1, 2}), 2, 1e-4);
        EXPECT_TRUE(std::isinf(heightSeenAt(seen, {-2, 1, 2})));
    }
}

TEST(Materials, AnEmissiveMapShinesWhereItIsBright) {
    const Scratch scratch;
    cv::Mat glow(64, 64, CV_8UC3, cv::Scalar(0, 0, 0));
    glow(cv::Rect(0, 0, 32, 64)) = cv::Scalar(0, 255, 0);
    cv::imwrite(scratch / "glow.png", glow);
    const Measurement seen = seenFromAbove(
        scratch,
        prop("sign", "0 0 0 0 0 0", "<plane><size>4 4</size></plane>",
             "<material><pbr><metal><emissive_map>glow.png</emissive_map></metal></pbr></material>"));
    EXPECT_THAT((std::array{colourSeenAt(seen, {1, 1, 0}), colourSeenAt(seen, {-1, -1, 0})}),
                testing::UnorderedElementsAre(ElementsAre(0, 255, 0), ElementsAre(0, 0, 0)));
}

std::string colladaSquare(const std::string& colours) {
    return R"(<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset>
      <library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong>)" +
           colours + R"(</phong></technique></profile_COMMON></effect></library_effects>
      <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
      <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="12">-100 -100 200 100 -100 200 100 100 200 -100 100 200</float_array>
      <technique_common><accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
      <vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="2" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles></mesh></geometry></library_geometries>
      <library_visual_scenes><visual_scene id="w"><node id="n"><instance_geometry url="#g"><bind_material><technique_common><instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#w"/></scene></COLLADA>)";
}

Measurement meshFromAbove(const std::string& name, const std::string& bytes) {
    const Scratch scratch;
    scratch.write(name, bytes);
    scratch.write("square.bin", std::string(reinterpret_cast<const char*>(
                                                std::array<float, 9>{-3, -3, 2, 3, -3, 2, 0, 3, 2}.data()),
                                            36));
    return seenFromAbove(scratch, prop("m", "0 0 0 0 0 0", "<mesh><uri>" + name + "</uri></mesh>"));
}

TEST(Materials, ColladaEmissionAndAmbientShowWithNoLamp) {
    const auto colourWith = [](const std::string& colours) {
        return colourSeenAt(meshFromAbove("a.dae", colladaSquare(colours)), {0, 0, 2});
    };
    const std::string black = "<diffuse><color>0 0 0 1</color></diffuse>";
    EXPECT_THAT(colourWith("<emission><color>1 0 0 1</color></emission>" + black), ElementsAre(255, 0, 0));
    // The default ambient light of 0.4, over π, is 100 in sRGB.
    EXPECT_THAT(colourWith("<ambient><color>0 0 1 1</color></ambient>" + black), ElementsAre(0, 0, 100));
    EXPECT_THAT(colourWith("<ambient><color>0 1 0 1</color></ambient>"), ElementsAre(0, 100, 0));
}

TEST(Meshes, KeepTheirAxesInEveryFormatAndOnlyColladaHasAUnit) {
    const std::map<std::string, std::string> files{
        {"a.dae", colladaSquare("")},
        {"a.obj", "v -3 -3 2\nv 3 -3 2\nv 0 3 2\nf 1 2 3\n"},
        {"a.STL", "solid a\nfacet normal 0 0 0\nouter loop\nvertex -3 -3 2\nvertex 3 -3 2\nvertex 0 3 "
                  "2\nendloop\nendfacet\nendsolid a\n"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty "
                  "float z\nelement face 1\n"
                  "property list uchar int vertex_indices\nend_header\n-3 -3 2\n3 -3 2\n0 3 2\n3 0 1 2\n"},
        {"a.gltf",
         R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "square.bin", "byteLength": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]})"}};
    for (const auto& [name, bytes] : files)
        EXPECT_NEAR(heightSeenAt(meshFromAbove(name, bytes), {0, 0, 2}), 2, 1e-4) << name;
}

TEST(Includes, ParamsAddModifyReplaceAndRemoveEvenInsideANestedInclude) {
    const Scratch scratch;
    scratch.write("eye/model.sdf", "<sdf version='1.9'><model name='eye'><link name='l'>" +
                                       sensorXml("a", "camera", "", "<update_rate>1</update_rate>") +
                                       sensorXml("b", "camera") + sensorXml("c", "camera") +
                                       "</link></model></sdf>");
    scratch.write(
        "head/model.sdf",
        "<sdf version='1.9'><model name='head'><include><uri>model://eye</uri></include></model></sdf>");
    const Document document =
        openText(scratch, worldOf(R"(<include><uri>model://head</uri><experimental:params>
      <sensor element_id="eye::l::a" action="modify" name="renamed"><camera><image><width>7</width></image></camera></sensor>
      <sensor element_id="eye::l::renamed"><update_rate action="remove"/><topic action="add">t</topic></sensor>
      <sensor element_id="eye::l::b" action="remove"/>
      <sensor element_id="eye::l::c" action="replace" name="c" type="depth"/>
      <sensor element_id="eye::l" action="add" name="d" type="thermal"/>
      <link element_id="nowhere" action="remove"/>
      </experimental:params></include><include><uri>model://eye</uri></include>)"));
    EXPECT_THAT(textsOf(document.snapshot().problems),
                ElementsAre(HasSubstr("test.sdf:8: warning: this override is skipped")));
    std::vector<std::string> sensors;
    for (const Sensor& sensor : document.world().sensors) {
        const Config config(kindOf(sensor), sensor.settings);
        sensors.push_back(fmt::format("{} {} {} {} {}", sensor.id, sensor.type,
                                      config.integer("camera/image/width"), config.integer("update_rate"),
                                      config.text("topic")));
    }
    EXPECT_THAT(sensors, ElementsAre("head::eye::l::renamed camera 7 0 t", "head::eye::l::c depth 320 0 ",
                                     "head::eye::l::d thermal 320 0 ", "eye::l::a camera 100 1 ",
                                     "eye::l::b camera 100 0 ", "eye::l::c camera 100 0 "));
}

const std::string urdfArm =
    R"(<robot name="r"><link name="base"/><link name="mast"/><link name="eye"/><link name="left"/><link name="right"/>
  <joint name="up" type="fixed"><parent link="base"/><child link="mast"/><origin xyz="0 0 1"/></joint>
  <joint name="out" type="fixed"><parent link="mast"/><child link="eye"/></joint>
  <joint name="follow" type="prismatic"><parent link="base"/><child link="right"/><mimic joint="lead" multiplier="-2" offset="0.5"/></joint>
  <joint name="lead" type="prismatic"><parent link="base"/><child link="left"/></joint>
  <gazebo reference="eye"><sensor name="cam" type="camera"/></gazebo></robot>)";

TEST(Includes, MayNameAUrdf) {
    const Scratch scratch;
    scratch.write("arm.urdf", urdfArm);
    const Document document = openText(
        scratch, worldOf("<include><uri>arm.urdf</uri><name>one</name><pose>2 0 0 0 0 0</pose></include>"));
    const Sensor& sensor = document.world().sensorNamed("one::eye::cam", "");
    EXPECT_TRUE(place(document.world()).worldFromLink[sensor.link].translation().isApprox(Vec3(2, 0, 1)));
}

TEST(Urdf, AMimicJointFollowsItsLeader) {
    const Scratch scratch;
    const Document document = openText(scratch, urdfArm);
    EXPECT_EQ(place(document.world()).worldFromLink[4].translation().x(), 0.5);
    EXPECT_EQ(
        place(document.world(), {.jointPositions = {{"r::lead", 1}}}).worldFromLink[4].translation().x(),
        -1.5);
}

TEST(Urdf, LumpingMovesASensorToTheSurvivingLinkUnlessTheJointIsPreserved) {
    const Scratch scratch;
    const auto with = [&](const std::string& more) {
        return openText(scratch, replaceAll(urdfArm, "</robot>", more + "</robot>"));
    };
    EXPECT_EQ(with("").world().sensorNamed("r::base::cam", "").id, "r::eye::cam");
    const Document kept =
        with("<gazebo reference='up'><preserveFixedJoint>True</preserveFixedJoint></gazebo>");
    EXPECT_EQ(kept.world().gazeboIdOf(kept.world().sensors[0]), "r::mast::cam");
    EXPECT_THAT(
        textsOf(
            with("<gazebo reference='mast'><sensor name='cam' type='camera'/></gazebo>").snapshot().problems),
        ElementsAre(HasSubstr("both become 'r::base::cam'")));
}

TEST(Sdf, AnAxisIsInTheModelsFrameBeforeVersionOneFive) {
    for (const auto& [version, axis] : {std::pair{"1.4", Vec3(0, -1, 0)}, {"1.5", Vec3(1, 0, 0)}}) {
        const Scratch scratch;
        const Document document =
            openText(scratch, fmt::format(R"(<sdf version="{}"><model name="m"><link name="a"/>
          <link name="b"><pose>0 0 0 0 0 1.5707963267949</pose></link>
          <joint name="j" type="revolute"><parent>a</parent><child>b</child><axis><xyz>1 0 0</xyz></axis></joint></model></sdf>)",
                                          version));
        EXPECT_TRUE(document.world().joints.at(0).axis.isApprox(axis, 1e-9)) << version;
    }
}

TEST(Sdf, GazebosOwnGroundAndSunAreStoodInFor) {
    const Scratch scratch;
    const Variable home("HOME", scratch.folder());
    const Document document = openToRender(scratch.write(
        "w.world",
        worldOf(
            "<include><uri>model://sun</uri></include><include><uri>model://ground_plane</uri></include>" +
            fromAbove)));
    const Measurement seen = measure(document, "s");
    EXPECT_NEAR(heightSeenAt(seen, {1, 1, 0}), 0, 1e-4);
    EXPECT_GT(colourSeenAt(seen, {1, 1, 0})[0], 150) << "ambient light alone gives 84";
}

TEST(MissingFolders, AreGroupedAndRecognisedFromNearby) {
    const Scratch scratch;
    const Scratch elsewhere;
    elsewhere.write("parts-main/meshes/a.stl", "");
    const std::string visual =
        "<visual><geometry><mesh filename='package://parts/meshes/{}.stl'/></geometry></visual>";
    Document document = openText(scratch, "<robot name='r'><link name='l'>" + replaceAll(visual, "{}", "a") +
                                              replaceAll(visual, "{}", "b") + "</link></robot>");
    const std::vector<MissingFolder> missing = missingFolders(document.world().references);
    ASSERT_EQ(missing.size(), 1);
    EXPECT_THAT(missing[0].files, ElementsAre("meshes/a.stl", "meshes/b.stl"));
    EXPECT_EQ(recogniseFolder(missing[0], elsewhere / "parts-main/meshes"),
              canonicalPath(elsewhere / "parts-main"));
    EXPECT_EQ(recogniseFolder(missing[0], scratch.folder()), std::nullopt);
    document.reread({.folders = {{"parts", elsewhere / "parts-main"}}});
    EXPECT_THAT(textsOf(document.snapshot().problems), ElementsAre(HasSubstr("b.stl")));
}

} // namespace
} // namespace rigsight
