#include "core/base/text.h"
#include "core/edits/migration/migration.h"
#include "core/edits/scene/move_edits.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/export/export_files.h"
#include "core/io/stated_topics.h"
#include "core/sensors/kinds.h"
#include "tests/support/edits.h"
#include "tests/support/verbs.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// North, east and down become the world's Y, X and -Z. The vehicle is 5 m deep, and a floor lies 3 m below
/// it.
class Uwsim : public VerbTest {
protected:
    Uwsim() {
        scratch.write("sub.urdf", "<robot name='r'><link name='hull'/><link name='arm'/><link name='wrist'/>"
                                  "<joint name='z_first' type='continuous'><parent link='hull'/><child "
                                  "link='arm'/><axis xyz='0 0 1'/></joint>"
                                  "<joint name='a_second' type='prismatic'><parent link='arm'/><child "
                                  "link='wrist'/><limit lower='0' upper='1'/></joint></robot>");
        scratch.write("floor.obj", "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\nf 4 3 2 1\nv 0.3 0.2 "
                                   "-1\nv 1 0.2 -1\nv 0.3 1 -1\nf 5 6 7\nf 7 6 5\n");
    }

    Document sceneWith(const std::string& devices, const std::string& interfaces = "",
                       const std::string& objects = "") {
        return openToRender(scratch.write("scene.xml", fmt::format(R"(<?xml version="1.0"?>
<!DOCTYPE UWSimScene SYSTEM "UWSimScene.dtd">
<UWSimScene>
  <simParams><offsetr><x>M_PI</x><y>0</y><z>-M_PI_2</z></offsetr></simParams>
  <vehicle>
    <name> sub </name><file>sub.urdf</file>
    <jointValues><joint>0.5</joint><joint>7</joint></jointValues>
    <position><x>0</x><y>0</y><z> 5 </z></position>
    {}
  </vehicle>
  <object><name>floor</name><file>floor.obj</file><position><x>0</x><y>0</y><z>8</z></position></object>{}
  <rosInterfaces>
    {}
  </rosInterfaces>
</UWSimScene>
)",
                                                                   devices, objects, interfaces)));
    }

    static std::string device(const std::string& tag, const std::string& fields,
                              const std::string& name = "s") {
        return fmt::format(
            "<{0}>\n      <name>{2}</name>\n      <relativeTo>hull</relativeTo>{1}\n    </{0}>", tag, fields,
            name);
    }

    /// Its -Z is the vehicle's +Z, which is down.
    const std::string downwards = "\n      <orientation><r>M_PI</r><p>0</p><y>0</y></orientation>";
};

TEST_F(Uwsim, ARangeImageLooksAlongItsMinusZWithAVerticalAngle) {
    const Document document = sceneWith(
        device("virtualRangeImage", "<resw>120</resw><resh>100</resh>" + downwards + "<fovy>90</fovy>"));
    EXPECT_THAT(textsOf(document.snapshot().problems), testing::IsEmpty());
    const Measurement m = measure(document, "s");
    const auto& depth = imageOf<float>(m, "depth");
    EXPECT_NEAR(depth.at(5, 5), 3, 1e-4);
    // With a focal length of 50, the raised triangle's corner at (0.3, 0.2) and 2 m is at (67.5, 55).
    EXPECT_NEAR(depth.at(68, 55), 2, 1e-4);
    EXPECT_NEAR(depth.at(66, 55), 3, 1e-4);
    EXPECT_NEAR(depth.at(68, 54), 3, 1e-4);
    EXPECT_NEAR(place(document.world()).worldFromModel[0].translation().z(), -5, 1e-9);
}

TEST_F(Uwsim, ACameraAndItsSdfExportRenderTheSameDepth) {
    const Document scene = sceneWith(device("virtualRangeImage",
                                            "<position><x>0.1</x><y>-0.2</y><z>0</z></"
                                            "position><orientation><r>2.9</r><p>0.2</p><y>1</y></orientation>"
                                            "<parameters><fx>110</fx><fy>115</fy><x0>70</x0><y0>66</"
                                            "y0><f>10</f><n>0.8</n><k>0</k></parameters>") +
                                     "<echo><name>e</name><info>x</info></echo>");
    run({"export", "scene.xml", "--whole", "--out", "out"});
    const Document exported = openToRender(scratch / "out/world.sdf");
    const Measurement before = measure(scene, "s");
    const Measurement after = measure(exported, "s");
    EXPECT_THAT(imageOf<float>(after, "depth").pixels(),
                testing::Pointwise(testing::FloatNear(1e-4F), imageOf<float>(before, "depth").pixels()));
    EXPECT_LT(std::ranges::min(imageOf<float>(before, "depth").pixels()), 2.5);
    EXPECT_EQ(openToRender(scratch / "out/sub.sdf").world().sensors.size(), 1);
}

TEST_F(Uwsim, BeamsPointAsUwsimHasThem) {
    const Document document =
        sceneWith(device("rangeSensor",
                         "<range>9</range><orientation><r>0</r><p>-M_PI_2</p><y>0</y></orientation>", "one") +
                  device("multibeamSensor", "<position><x>0.4</x><y>0</y><z>0</z></position>" + downwards +
                                                "<initAngle>-10</initAngle><finalAngle>62</"
                                                "finalAngle><angleIncr>10</angleIncr><range>5</range>"));
    EXPECT_NEAR((*measure(document, "one").get<ScanReading>("ranges").ranges)[0], 3, 1e-4);
    const Measurement fan = measure(document, "s");
    const Image<float>& ranges = *fan.get<ScanReading>("ranges").ranges;
    ASSERT_EQ(ranges.size(), 8);
    EXPECT_NEAR(ranges[0], 2 / std::cos(10 * degree), 1e-4) << "the half turn puts negative angles at +Y";
    EXPECT_NEAR(ranges[2], 3 / std::cos(10 * degree), 1e-4);
    EXPECT_EQ(ranges[7], INFINITY);
}

TEST_F(Uwsim, StructuredLightFallsWithinItsAngle) {
    using namespace std::string_literals;
    scratch.write("red.ppm", "P6 1 1 255 \xff\0\0"s);
    const Document document =
        sceneWith(device("virtualCamera",
                         "<resw>100</resw><resh>100</resh>" + downwards + "<fovy>90</fovy><std>0</std>") +
                  device("structuredLightProjector",
                         "<fov>53.13</fov><image_name>red.ppm</image_name>" + downwards, "light"));
    const Measurement m = measure(document, "s");
    const Image<Rgb8>& image = imageOf<Rgb8>(m, "rgb");
    EXPECT_LT(image.at(26, 40).g + 30, image.at(23, 40).g) << "its edge is 25 pixels from the middle";
}

TEST_F(Uwsim, JointsGoDepthFirstAndWhatIsUnknownIsKeptAndListed) {
    const Document document =
        sceneWith("<simulatedDevices><echo><name>e</name></echo></simulatedDevices>" + device("imu", ""),
                  "<ImuToROSImu><name>s</name><topic>sub/imu</topic><rate>20</rate></"
                  "ImuToROSImu>\n<DVLSensorToROS><name>gone</name></DVLSensorToROS>",
                  "<object><name>wreck</name><file>wreck.osg</file></object>");
    const World& world = document.world();
    EXPECT_EQ(jointPositionOf(world, world.joints[0], {}), 0.5);
    EXPECT_EQ(jointPositionOf(world, world.joints[1], {}), 1);
    EXPECT_EQ(world.sensorNamed("e", "").type, "uwsim:echo");
    EXPECT_EQ(namesOf(statedTopicsOf(world, world.sensorNamed("s", ""))).at("imu"), "/sub/imu");
    EXPECT_EQ(world.sensorNamed("s", "").settings.at("update_rate"), Setting(20.0));
    EXPECT_THAT(
        textsOf(document.snapshot().problems),
        testing::UnorderedElementsAre(HasSubstr("scene.xml:14: warning: a box stands in for 'wreck.osg'"),
                                      HasSubstr("scene.xml:17: warning: <DVLSensorToROS> names 'gone'"),
                                      HasSubstr("scene.xml:9: note:")));
}

TEST_F(Uwsim, MistakesAreReportedAtTheirLines) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {device("virtualCamera", "\n<fovy>wide</fovy>"), "scene.xml:12: error: fovy is 'wide'"},
             {device("virtualCamera", "\n<position>1 2 3</position>"),
              "scene.xml:12: error: <position> needs"},
             {device("rangeSensor", ""), "scene.xml:9: error: <rangeSensor> has no <range>"},
             {replaceAll(device("imu", ""), "hull", "hul"),
              "scene.xml:11: error: the vehicle has no link named 'hul'; did you mean 'hull'?"}})
        EXPECT_THAT(textsOf(sceneWith(text).snapshot().problems), ElementsAre(HasSubstr(cause)));
}

TEST_F(Uwsim, AnEditSplicesTheDevicesOwnFieldsInOrder) {
    Document document =
        sceneWith(device("virtualCamera", "\n      <resh> 100 </resh> <!-- mine -->" + downwards));
    const auto linesAfter = [&](const std::vector<Assignment>& assignments) {
        document.apply(editSensor(document, "sub::hull::s", assignments));
        std::vector<std::string> lines = changedLines(document);
        std::ranges::transform(lines, lines.begin(), [](const std::string& line) {
            return line.front() + std::string(trim(line.substr(1)));
        });
        document.undo();
        return lines;
    };
    EXPECT_THAT(linesAfter({{"camera/image/height", "240"}}),
                ElementsAre("-<resh> 100 </resh> <!-- mine -->", "+<resh> 240 </resh> <!-- mine -->"));
    EXPECT_THAT(linesAfter({{"camera/vertical_fov", "60deg"}}),
                ElementsAre(testing::StartsWith("+<fovy>60")));
    EXPECT_THAT(linesAfter({{"camera/image/format", "L8"}, {"std", "0.1"}}),
                ElementsAre("+<grayscale>1</grayscale>", "+<std>0.1</std>"));
    EXPECT_THAT(linesAfter({{"camera/image/height", std::nullopt}}),
                testing::Contains(testing::StartsWith("-<resh>")));
    EXPECT_THAT(linesAfter({{"update_rate", "25"}}),
                testing::IsSupersetOf({"+<cameraName>s</cameraName>", "+<rate>25</rate>"}));
    EXPECT_THAT(failureOf([&] { linesAfter({{"camera/distortion/k1", "0.1"}}); }).message,
                HasSubstr("has no place for"));
    EXPECT_THAT(failureOf([&] { linesAfter({{"fovy", "200"}}); }).message, HasSubstr("nothing was changed"));

    document.apply(
        editSensor(document, "sub::hull::s",
                   {{"camera/image/width", "300"}, {"camera/clip/far", "9"}, {"pose", "1 2 3 0.1 0.2 0.3"}}));
    const Sensor& sensor = document.world().sensorNamed("s", "");
    const Config config(kindOf(sensor), sensor.settings);
    EXPECT_TRUE(config.pose("pose").isApprox(poseAt({1, 2, 3}, {0.1, 0.2, 0.3}), 1e-8));
    EXPECT_EQ(config.number("camera/clip/far"), 9);
    EXPECT_NEAR(config.number("camera/vertical_fov"), 50 * degree, 1e-6);
    const std::string& text = document.sources().file(0).text();
    EXPECT_LT(text.find("<resw>"), text.find("<resh>"));
    EXPECT_LT(text.find("<resh>"), text.rfind("<position>", text.find("<orientation>")));
}

TEST_F(Uwsim, DevicesAreAddedRenamedMovedAndRemovedWithTheirInterfaces) {
    sceneWith(device("imu", ""), "<ImuToROSImu><name>s</name><topic>imu</topic></ImuToROSImu>");
    const std::string original = scratch.read("scene.xml");
    run({"add", "scene.xml", "--link", "hull", "--name", "eye", "--type", "camera"});
    run({"rename", "scene.xml", "--sensor", "eye", "--name", "bow"});
    run({"move", "scene.xml", "--sensor", "bow", "--parent", "wrist"});
    run({"duplicate", "scene.xml", "--sensor", "bow", "--name", "stern"});
    const std::string text = scratch.read("scene.xml");
    EXPECT_LT(text.find("<virtualCamera>"), text.find("<imu>"));
    EXPECT_THAT(text, testing::AllOf(HasSubstr("<relativeTo>wrist</relativeTo>"),
                                     HasSubstr("<cameraName>bow<"), HasSubstr("<imageTopic>/stern/image<")));
    run({"remove", "scene.xml", "--sensor", "bow"});
    run({"remove", "scene.xml", "--sensor", "stern"});
    EXPECT_THAT(refusal(1, {"add", "scene.xml", "--link", "hull", "--name", "t", "--type", "thermal"}),
                HasSubstr("UWSim has no device"));
    EXPECT_THAT(refusal(1, {"label", "scene.xml", "--model", "floor", "--label", "7"}), HasSubstr("UWSim"));
    EXPECT_THAT(refusal(1, {"migrate", "scene.xml", "--target", "ionic"}), HasSubstr("UWSim"));
    EXPECT_EQ(scratch.read("scene.xml"), original);
    run({"move", "scene.xml", "--model", "sub", "--by", "0 2 0"});
    EXPECT_EQ(scratch.read("scene.xml"),
              replaceAll(original, "<x>0</x><y>0</y><z> 5", "<x>2</x><y>0</y><z> 5"))
        << "the world's Y is north";
}

TEST_F(Uwsim, InXacroEditsGoToTheCallsAndLeaveTheMacrosAlone) {
    const std::string macros = R"(<UWSimScene xmlns:xacro="http://ros.org/wiki/xacro">
<xacro:macro name="eye" params="name fovy"><virtualCamera><name>${name}</name><relativeTo>hull</relativeTo><fovy>${fovy}</fovy></virtualCamera></xacro:macro>
<xacro:macro name="craft" params="name **devices"><vehicle><name>${name}</name><file>sub.urdf</file><xacro:insert_block name="devices"/></vehicle></xacro:macro>
<xacro:macro name="slab" params="name"><object><name>${name}</name><file>floor.obj</file></object></xacro:macro>
)";
    const std::string calls = R"(<xacro:craft name="a"><devices>
<xacro:eye name="left" fovy="40"/>
<xacro:eye name="right" fovy="40"/>
</devices></xacro:craft>
<xacro:craft name="b"><devices/></xacro:craft>
<xacro:slab name="one"/>
<xacro:slab name="two"/>
</UWSimScene>)";
    scratch.write("s.xacro", macros + calls);
    run({"remove", "s.xacro", "--sensor", "left"});
    run({"remove", "s.xacro", "--model", "one"});
    run({"set", "s.xacro", "--sensor", "right", "fovy=70"});
    run({"add", "s.xacro", "--link", "a::hull", "--name", "turn", "--type", "imu"});
    EXPECT_THAT(refusal(1, {"set", "s.xacro", "--sensor", "right", "std=0.1"}), HasSubstr("the macro 'eye'"));
    EXPECT_THAT(refusal(1, {"add", "s.xacro", "--link", "b::hull", "--name", "gps", "--type", "gps"}),
                HasSubstr("the macro 'craft'"));
    EXPECT_THAT(scratch.read("s.xacro"),
                testing::AllOf(testing::StartsWith(macros), HasSubstr(R"(name="right" fovy="70")")));
    EXPECT_EQ(json({"info", "s.xacro"})["sensors"].size(), 2);
    EXPECT_THAT(openToRender(scratch / "s.xacro").world().models,
                testing::UnorderedElementsAre(testing::Field(&Model::name, "a"),
                                              testing::Field(&Model::name, "b"),
                                              testing::Field(&Model::name, "two")));
}

TEST_F(Uwsim, AnExportedScanGetsAFrameThatIsTurnedWithIt) {
    sceneWith(device(
        "multibeamSensor",
        "<initAngle>-10</initAngle><finalAngle>10</finalAngle><angleIncr>1</angleIncr><range>5</range>"));
    run({"export", "scene.xml", "--whole", "--out", "out"});
    const Document exported = openToRender(scratch / "out/sub.sdf");
    EXPECT_THAT(scratch.read("out/sub.sdf"), HasSubstr("<gz_frame_id>s_frame<"));
    const std::vector<AttachedFrame>& frames = exported.world().frames;
    const AttachedFrame& frame =
        frames.at(std::ranges::find(frames, "s_frame", &AttachedFrame::name) - frames.begin());
    EXPECT_TRUE(frame.parentFromFrame.linear().col(0).isApprox(-Vec3::UnitZ(), 1e-6));
}

TEST_F(Uwsim, SensorsExportAsDevicesThatReadBackTheSame) {
    const std::string posed =
        "<pose>0.1 0.2 0.3 0.4 0.5 0.6</pose><update_rate>15</update_rate><topic>out</topic>";
    const Document robot = openText(
        scratch,
        "<robot name='r'><link name='hull'/><gazebo reference='hull'>" +
            sensorXml("cam", "camera", "", posed) + "<sensor name='fan' type='gpu_lidar'>" + posed +
            "<lidar><scan><horizontal><samples>91</samples><min_angle>-0.7</min_angle><max_angle>0.9</"
            "max_angle></horizontal></scan></lidar></sensor>"
            "<sensor name='deep' type='air_pressure'>" +
            posed +
            "<air_pressure><pressure><noise "
            "type='gaussian'><stddev>50</stddev></noise></pressure></air_pressure></sensor></gazebo></robot>",
        "r.urdf");
    const Document scene = openText(scratch, run({"export", "r.urdf", "--format", "uwsim"}), "back.xml");
    for (const auto& [name, key] : {std::pair{"cam", "camera/lens/intrinsics/fx"},
                                    {"cam", "camera/clip/far"},
                                    {"cam", "update_rate"},
                                    {"fan", "lidar/scan/horizontal/samples"},
                                    {"fan", "lidar/scan/horizontal/max_angle"},
                                    {"deep", "air_pressure/pressure/noise/stddev"}}) {
        const auto configIn = [&sensorName = name](const Document& document) {
            const Sensor& sensor = document.world().sensorNamed(sensorName, "");
            return Config(kindOf(sensor), sensor.settings);
        };
        EXPECT_NEAR(configIn(scene).number(key), configIn(robot).number(key), 1e-5) << key;
        EXPECT_TRUE(configIn(scene).pose("pose").isApprox(configIn(robot).pose("pose"), 1e-8)) << name;
    }
    EXPECT_THAT(scratch.read("back.xml"), HasSubstr("<imageTopic>/out</imageTopic>"));
}

} // namespace
} // namespace rigsight
