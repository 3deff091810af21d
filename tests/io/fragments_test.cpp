#include "core/edits/sensors/sensor_edits.h"
#include "core/sensors/kinds.h"
#include "tests/support/edits.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

double numberOf(const Document& document, std::string_view key) {
    const Sensor& sensor = document.world().sensors.at(0);
    return Config(kindOf(sensor), sensor.settings).number(key);
}

const std::string camera =
    "<sensor name='c' type='camera'>\n<camera><image>\n<width>123</width>\n</image></camera>\n</sensor>\n";

TEST(Fragments, OpenWithTheWrappersThatTheyLack) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {camera, "part::link::c"},
        {"<link name='l'>" + camera + "</link>", "part::l::c"},
        {"<model name='m'><link name='l'>" + camera + "</link></model>", "m::l::c"},
        {"<world name='w'><model name='m'><link name='l'>" + camera + "</link></model></world>", "m::l::c"},
        {"<!-- eye -->\n<gazebo reference='head'>" + camera + "</gazebo>", "part::head::c"},
        {"<joint name='j' type='fixed'><parent link='base'/><child link='eye'/></joint><link "
         "name='eye'/><gazebo reference='eye'>" +
             camera + "</gazebo>",
         "part::eye::c"},
        {"<robot><gazebo reference='head'>" + camera + "</gazebo></robot>", "robot::head::c"},
        {"<xacro:if value='1'>" + camera + "</xacro:if>", "part::link::c"},
        {"<horizontal_fov>1.5</horizontal_fov>\n<width>123</width>", "part::link::camera"},
        {"<plugin name='p' filename='libgazebo_ros_openni_kinect.so'/><width>123</width>",
         "part::link::depth"},
        {" 1\n 2\n 3\n" + camera, "part::link::c"},
        {" 9 <sensor name='c'\n10   type='camera'><camera><image><width>\n11  123\n12 "
         "</width></image></camera></sensor>",
         "part::link::c"},
        {"<sensor name='c' type='camera' "
         "...>\n...\n<pose>...</pose><camera>\n…\n<image><width>123</width></image>\n...\n</sensor>",
         "part::link::c"}};
    for (const auto& [text, id] : cases) {
        SCOPED_TRACE(text);
        const Scratch scratch;
        const Document document = openText(scratch, text, "part.xml");
        EXPECT_THAT(textsOf(document.snapshot().problems), IsEmpty());
        ASSERT_EQ(document.world().sensors.size(), 1);
        EXPECT_EQ(document.world().sensors[0].id, id);
        EXPECT_EQ(numberOf(document, "camera/image/width"), 123);
    }
}

TEST(Fragments, MayStopShortButAWholeFileMayNot) {
    const Scratch scratch;
    const Document document =
        openText(scratch, "<sensor name='c' type='camera'>\n<update_rate>4</update_rate>\n....");
    EXPECT_EQ(numberOf(document, "update_rate"), 4);
    EXPECT_THAT(textsOf(document.snapshot().problems),
                ElementsAre(HasSubstr("test.sdf:1: warning: <sensor> is never closed")));
    EXPECT_EQ(failureOf([&] { openText(scratch, "<sdf><model name='m'>"); }).code, "xml-malformed");
    EXPECT_EQ(failureOf([&] { openText(scratch, "<launch><node/></launch>"); }).code, "format-unknown");
}

TEST(Fragments, AreEditedInTheirOwnTextWithNoWrapperWritten) {
    const Scratch scratch;
    Document document = openText(
        scratch, "<plugin name='p' filename='libgazebo_ros_camera.so'/>\n<update_rate>...</update_rate>\n");
    document.apply(editSensor(document, document.world().sensors[0].id,
                              {{"update_rate", "5"}, {"camera/clip/far", "9"}}));
    EXPECT_THAT(changedLines(document),
                ElementsAre("-<update_rate>...</update_rate>", "+<update_rate>5</update_rate>", "+<camera>",
                            "+  <clip>", "+    <far>9</far>", "+  </clip>", "+</camera>"));
    EXPECT_EQ(numberOf(document, "camera/clip/far"), 9);
}

TEST(Fragments, ListWhatTheyLeaveUndefinedAndTakeItAsArguments) {
    const Scratch scratch;
    const fs::path file =
        scratch.write("part.xml", R"(<xacro:if value="${wanted}"><sensor name="${name}_rgb" type="camera">
      <update_rate>${rate * boost}</update_rate><pose>${range} 0 1 0 0 0</pose></sensor></xacro:if>
      <xacro:unless value="${wanted}"><sensor name="other" type="camera"/></xacro:unless>)");
    const Document bare(file, {}, nullptr);
    EXPECT_THAT(bare.world().needs.undefined, ElementsAre("wanted", "name", "rate", "boost", "range"));
    EXPECT_FALSE(bare.snapshot().problems.hasErrors());
    ASSERT_EQ(bare.world().sensors.size(), 1);
    EXPECT_EQ(bare.world().sensors[0].name, "name_rgb");

    const Document given(
        file,
        {.arguments = {{"wanted", "true"}, {"name", "d415"}, {"rate", "15"}, {"boost", "2"}, {"range", "1"}}},
        nullptr);
    EXPECT_THAT(textsOf(given.snapshot().problems), IsEmpty());
    EXPECT_EQ(given.world().sensors.at(0).name, "d415_rgb");
    EXPECT_EQ(numberOf(given, "update_rate"), 30);
    EXPECT_EQ(
        failureOf([&] { openText(scratch, "<robot name='r'><link name='${x}'/></robot>", "r.xacro"); }).code,
        "xacro")
        << "a whole robot stays strict";
}

TEST(Fragments, AFileOfMacrosCallsTheOneThatIsNamedOrGivenParameters) {
    const Scratch scratch;
    const fs::path file = scratch.write("eye.xacro", R"(<robot xmlns:xacro="x">
<xacro:macro name="helper" params="size"><link name="unused"/></xacro:macro>
<xacro:macro name="eye" params="name parent *origin rate:=10">
  <link name="${name}_link"/>
  <joint name="${name}" type="fixed"><xacro:insert_block name="origin"/><parent link="${parent}"/><child link="${name}_link"/></joint>
  <gazebo reference="${name}_link"><sensor name="${name}" type="camera"><update_rate>${rate}</update_rate></sensor></gazebo>
</xacro:macro></robot>)");
    const Document uncalled(file, {}, nullptr);
    EXPECT_THAT(uncalled.world().links, IsEmpty());
    EXPECT_THAT(textsOf(uncalled.snapshot().problems),
                ElementsAre(HasSubstr("name one to call: eye, helper")));
    EXPECT_THAT(Document(file, {.macro = "eye"}, nullptr).world().needs.undefined,
                ElementsAre("name", "parent"));
    EXPECT_THAT(failureOf([&] { Document(file, {.macro = "ear"}, nullptr); }).message,
                HasSubstr("the file has eye, helper"));

    Document called(file, {.arguments = {{"name", "left"}, {"parent", "head"}}}, nullptr);
    EXPECT_THAT(textsOf(called.snapshot().problems), IsEmpty());
    EXPECT_EQ(called.world().links.size(), 2);
    called.apply(editSensor(called, "eye::left_link::left", {{"update_rate", "20"}}));
    EXPECT_THAT(changedLines(called), ElementsAre(testing::_, HasSubstr("rate:=20\">")));
}

const std::string oldCamera = R"(<gazebo reference="eye">
  <sensor:camera name="old">
    <imageSize>200 100</imageSize>
    <hfov>60</hfov>
    <farClip>40</farClip>
    <controller:gazebo_ros_camera name="out" plugin="libgazebo_ros_camera.so">
      <distortion_k1>0.1</distortion_k1>
      <interface:camera name="iface"/>
    </controller:gazebo_ros_camera>
  </sensor:camera>
</gazebo>
)";

TEST(PreOneSyntax, ReadsWithItsAngleInDegrees) {
    const Scratch scratch;
    const Document document = openText(scratch, oldCamera);
    EXPECT_THAT(textsOf(document.snapshot().problems), IsEmpty());
    EXPECT_EQ(document.world().sensors.at(0).kind, "camera");
    EXPECT_NEAR(numberOf(document, "camera/horizontal_fov"), pi / 3, 1e-12);
    EXPECT_EQ(numberOf(document, "camera/image/height"), 100);
    EXPECT_EQ(numberOf(document, "camera/clip/far"), 40);
    EXPECT_EQ(document.world().plugins.at(0).filename, "libgazebo_ros_camera.so");
}

TEST(PreOneSyntax, IsEditedInItsOwnSpelling) {
    const Scratch scratch;
    Document document = openText(scratch, oldCamera);
    const std::string id = document.world().sensors.at(0).id;
    document.apply(editSensor(document, id,
                              {{"camera/horizontal_fov", "87deg"},
                               {"camera/image/height", "150"},
                               {"update_rate", "5"},
                               {"plugin/distortionK1", "0.2"},
                               {"camera/clip/far", std::nullopt}}));
    EXPECT_THAT(
        changedLines(document),
        testing::IsSupersetOf({"+    <imageSize>200 150</imageSize>", "+    <hfov>87</hfov>",
                               "-    <farClip>40</farClip>", "+      <distortion_k1>0.2</distortion_k1>",
                               "+    <updateRate>5</updateRate>"}));
    EXPECT_THAT(failureOf([&] { editSensor(document, id, {{"topic", "t"}}); }).message,
                HasSubstr("has no place for topic"));
}

} // namespace
} // namespace rigsight
