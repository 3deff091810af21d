#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/edits/migration/fixes.h"
#include "core/edits/migration/migration.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/edits/sensors/plugin_edits.h"
#include "core/gazebo/topics.h"
#include "tests/support/edits.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

const std::string wheeled = R"--(<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <link name="base"><inertial><mass value="1"/></inertial><visual><geometry><box size="1 1 1"/></geometry></visual></link>
  <xacro:macro name="side" params="name y rate">
    <link name="${name}_wheel"><collision><geometry><cylinder radius="0.05" length="0.02"/></geometry></collision></link>
    <joint name="${name}_axle" type="continuous">
      <parent link="base"/><child link="${name}_wheel"/><origin xyz="0 ${y} 0"/><axis xyz="0 1 0"/>
    </joint>
    <gazebo reference="base">
      <sensor name="${name}" type="depth"> <!-- mine -->
        <update_rate>30</update_rate>
        <camera><clip><near>0.1</near><far>9</far></clip></camera>
        <plugin name="${name}_driver" filename="libgazebo_ros_openni_kinect.so">
          <cameraName>${name}</cameraName>
          <imageTopicName>rgb/image_raw</imageTopicName>
          <frameName>${name}_optical</frameName>
          <updateRate>${rate}</updateRate>
        </plugin>
      </sensor>
    </gazebo>
  </xacro:macro>
  <xacro:side name="port" y="0.2" rate="10"/>
  <xacro:side name="starboard" y="-0.2" rate="15"/>
  <xacro:if value="false"><gazebo><plugin name="x" filename="libgazebo_ros_p3d.so"/></gazebo></xacro:if>
  <gazebo><plugin name="control" filename="libgazebo_ros_control.so"/></gazebo>
  <gazebo>
    <plugin name="drive" filename="libgazebo_ros_diff_drive.so">
      <leftJoint>port_axle</leftJoint><rightJoint>starboard_axle</rightJoint>
      <wheelDiameter>0.1</wheelDiameter><commandTopic>/go</commandTopic><wheelTorque>7</wheelTorque>
    </plugin>
  </gazebo>
</robot>
)--";

std::vector<std::string> migrateTo(Document& document, std::string_view target) {
    Diagnostics notes;
    document.apply(migrate(document, *findTarget(target), notes));
    return textsOf(notes);
}

const std::string& textOf(const Document& document, FileId file = 0) {
    return document.sources().file(file).text();
}

TEST(Migration, RewritesAMacroOnceKeepsNamesAndReportsTheRest) {
    const Scratch scratch;
    Document document = openText(scratch, wheeled, "r.xacro");
    const std::vector<std::string> notes = migrateTo(document, "harmonic");
    EXPECT_THAT(textOf(document),
                AllOf(HasSubstr("type=\"rgbd_camera\"> <!-- mine -->"),
                      HasSubstr("<topic>${name}/rgb</topic>"), HasSubstr("<gz_frame_id>${name}_optical<"),
                      HasSubstr("<update_rate>${rate}<"), HasSubstr("<far>5<"),
                      HasSubstr("<wheel_radius>0.05<"), HasSubstr("<wheel_separation>0.34<"),
                      HasSubstr("<!-- <plugin name=\"control\"")));
    EXPECT_THAT(
        textOf(document, 1),
        AllOf(HasSubstr(
                  "ros_topic_name: \"/starboard/rgb/image_raw\"\n  gz_topic_name: \"/starboard/rgb/image\""),
              HasSubstr("\"/port/depth/camera_info\""), HasSubstr("\"/go\"")));
    EXPECT_THAT(textOf(document, 2), HasSubstr("(\"points\", \"/port/points\")"));
    EXPECT_THAT(notes, AllOf(Contains(HasSubstr("wheelTorque 7")), Contains(HasSubstr("gz_ros2_control")),
                             Contains(HasSubstr("no xacro arguments were found that reach it"))));
    EXPECT_EQ(document.world().target, "harmonic");
    Diagnostics again;
    EXPECT_TRUE(migrate(document, *findTarget("harmonic"), again).splices.empty());
    document.undo();
    EXPECT_EQ(textOf(document), wheeled);
    EXPECT_FALSE(document.isModified());
}

TEST(Migration, KeepsWhatThePluginsTextHeld) {
    const Scratch scratch;
    std::string text =
        replaceAll(wheeled, "<wheelDiameter>0.1<",
                   "<!-- measured --><updateRate>${0 * pi}</updateRate><wheelDiameter>${0.2 / 2}<");
    text = replaceAll(text, "<updateRate>${rate}</updateRate>",
                      "<xacro:if value='false'><updateRate>2</updateRate></xacro:if>");
    Document document = openText(scratch, text, "r.xacro");
    EXPECT_THAT(migrateTo(document, "harmonic"), Not(Contains(HasSubstr("migrate-frozen"))));
    EXPECT_THAT(textOf(document), HasSubstr("<odom_publish_frequency>${0 * pi}<"));
    EXPECT_THAT(textOf(document), AllOf(HasSubstr("<wheel_radius>${(0.2 / 2) / 2}<"),
                                        HasSubstr("<!-- measured -->"), HasSubstr("<updateRate>2<")));
}

TEST(Migration, KeepsEachRosNameBetweenRos1AndRos2) {
    const Scratch scratch;
    Document document = openText(scratch, wheeled, "r.xacro");
    const TopicNames expected{{"image", "/port/rgb/image_raw"},
                              {"info", "/port/camera_info"},
                              {"depth", "/port/depth/image_raw"},
                              {"depth_info", "/port/depth/camera_info"},
                              {"points", "/port/points"}};
    for (const char* target : {"classic-ros1", "classic-ros2", "classic-ros1"}) {
        migrateTo(document, target);
        EXPECT_EQ(document.world().target, target);
        EXPECT_EQ(namesOf(topicsOf(document.world(), document.world().sensors[0], *findTarget(target))),
                  expected)
            << textOf(document);
    }
}

TEST(Migration, PassesCheckAlongEveryPairOfTargets) {
    const Scratch scratch;
    for (const Target& first : targets())
        for (const Target& second : targets()) {
            Document document = openText(scratch, wheeled, "r.xacro");
            migrateTo(document, first.name);
            migrateTo(document, second.name);
            EXPECT_EQ(document.world().target, second.name == "jetty" ? "ionic" : second.name);
            for (const Problem& problem : problemsOf(document, second))
                EXPECT_NE(problem.severity, Severity::Error)
                    << first.name << " to " << second.name << ": " << problem.text();
        }
}

TEST(Migration, MakesHectorsCameraThermalAndWarmsWhatIsRed) {
    const Scratch scratch;
    Document document = openToRender(scratch.write(
        "w.sdf", worldOf(prop("person", "2.5 0 0 0 0 0", boxOf("1 1 1"), glowing("1 0 0")) +
                         prop("lamp", "2.5 1 0 0 0 0", boxOf("1 0.5 1"), glowing("1 1 0")) +
                         rig(sensorXml("s", "camera", "",
                                       "<plugin name='p' filename='libgazebo_ros_thermal_camera.so'/>")))));
    migrateTo(document, "fortress");
    EXPECT_THAT(textOf(document), AllOf(HasSubstr("ignition-gazebo-sensors-system"), Not(HasSubstr("gz-sim")),
                                        HasSubstr("version='1.9'")));
    const Measurement heat = measure(document, "s", {.measure = {.noise = false}});
    EXPECT_EQ(imageOf<uint8_t>(heat, "thermal").at(50, 40), 248) << "310.15 K at 1.25 K a count";
    EXPECT_EQ(imageOf<uint8_t>(heat, "thermal").at(3, 40), 231) << "the air's 288.15 K";
}

TEST(Plugins, EachCanBeAddedToItsGenerationWithoutAnError) {
    const Scratch scratch;
    const std::string bare = replaceAll(wheeled.substr(0, wheeled.find("  <xacro:if")),
                                        "libgazebo_ros_openni_kinect", "libother") +
                             "</robot>";
    for (const char* name : {"classic-ros1", "classic-ros2", "harmonic"})
        for (const PluginType& type : pluginTypes()) {
            const Target& target = *findTarget(name);
            if (type.generation != target.generation || type.host == PluginHost::Sensor ||
                !type.isForAnyRobot)
                continue;
            SCOPED_TRACE(type.name + " for " + name);
            Document document = openText(scratch, bare, "r.xacro");
            document.apply(addPlugin(document, type.name,
                                     linkIn(document, type.name == "video" ? "base" : "port_wheel"), target));
            const PluginSite site = pluginNamed(document.world(), type.name, "");
            EXPECT_EQ(pluginTypeOf(*site.element, target.generation), &type);
            if (type.family == "diff_drive") {
                EXPECT_EQ(type.valueIn(*site.element, "separation"), "0.4");
                EXPECT_EQ(type.valueIn(*site.element, "left"), "port_axle");
            }
            for (const Problem& problem : problemsOf(document, target))
                EXPECT_NE(problem.code, "plugin-setting-missing") << problem.text();
            document.apply(removePlugin(document, indexOfPlugin(document.world(), *site.element)));
            EXPECT_EQ(textOf(document).find(type.name), std::string::npos);
        }
}

TEST(Plugins, AreEditedByTheirTableAndMatchedToTheLens) {
    const Scratch scratch;
    Document document = openText(
        scratch, worldOf(rig(sensorXml(
                     "s", "camera", "",
                     "<plugin name='p' filename='libgazebo_ros_camera.so'><Cx>320.5</Cx></plugin>"))));
    EXPECT_THAT(failureOf([&] { editPlugin(document, 0, {{"hackBaselin", "1"}}); }).message,
                HasSubstr("did you mean 'hackBaseline'"));
    EXPECT_EQ(failureOf([&] { editPlugin(document, 0, {{"updateRate", "fast"}}); }).code, "value-invalid");
    document.apply(editPlugin(document, 0, {{"hackBaseline", "70mm"}}));
    document.apply(matchLens(document, "rig::link::s"));
    EXPECT_THAT(textOf(document),
                HasSubstr("<Cx>49.5</Cx><hackBaseline>0.07</hackBaseline><Cy>39.5</Cy></plugin>"));
}

TEST(Plugins, TheirCutoffsReachThePreview) {
    const auto depthAt = [](double wall, const std::string& content) {
        const std::string plugin =
            "<plugin name='p' filename='libgazebo_ros_openni_kinect.so'>" + content + "</plugin>";
        return imageOf<float>(measureWorld(wallAt(wall) + rig(sensorXml("s", "depth", "", plugin))), "depth")
            .at(50, 40);
    };
    EXPECT_EQ(depthAt(6, ""), INFINITY);
    EXPECT_EQ(depthAt(0.3, ""), -INFINITY);
    EXPECT_NEAR(depthAt(6, "<pointCloudCutoffMax>7</pointCloudCutoffMax>"), 6, 1e-5);
}

TEST(Plugins, TheirRateHoldsThePreview) {
    const Scratch scratch;
    const std::string plugin =
        "<plugin name='p' filename='libgazebo_ros_openni_kinect.so'><updateRate>2</updateRate></plugin>";
    const Document document = openProject(scratch, wallAt(4) + rig(sensorXml("s", "depth", "", plugin)),
                                          "- model: rig\n  keyframes: [{time: 0, pose: [0, 0, 0, 0, 0, 0]}, "
                                          "{time: 2, pose: [2, 0, 0, 0, 0, 0]}]\n");
    const auto depthAt = [&](double time, bool previewed) {
        return imageOf<float>(measureAt(document, time, {.measure = {.inspected = previewed}}), "depth")
            .at(50, 40);
    };
    EXPECT_NEAR(depthAt(0.9, true), 3.5, 1e-5);
    EXPECT_NEAR(depthAt(1, true), 3, 1e-5);
    EXPECT_NEAR(depthAt(0.9, false), 3.1, 1e-5);
}

TEST(AddedSensors, NeedNothingMoreInAnyTarget) {
    const Scratch scratch;
    for (const Target& target : targets())
        for (const std::string& text :
             {worldOf(rig("")), std::string("<robot name='r'><link name='link'><inertial><mass "
                                            "value='1'/></inertial></link></robot>")}) {
            Document document = openText(scratch, text);
            for (const char* type : {"camera", "rgbd_camera", "gpu_lidar", "imu"}) {
                document.apply(addSensor(document, linkIn(document, "link"), type, type, {}, &target));
                EXPECT_FALSE(
                    topicsOf(document.world(), document.world().sensorNamed(type, ""), target).empty());
            }
            for (const Problem& problem : problemsOf(document, target))
                EXPECT_EQ(problem.severity, Severity::Note) << problem.text() << '\n' << textOf(document);
        }
}

} // namespace
} // namespace rigsight
