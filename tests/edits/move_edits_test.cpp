#include "core/base/text.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/move_edits.h"
#include "core/edits/sensors/sensor_edits.h"
#include "tests/support/edits.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Vec3 positionOf(const Document& document, const Entity& entity) {
    return worldFromEntity(document.world(), entity).translation();
}

MATCHER_P3(isAt, x, y, z, "") {
    *result_listener << arg.transpose();
    return (arg - Vec3(x, y, z)).norm() < 1e-8;
}

const std::string deviceRobot = R"(<robot name="r">
  <xacro:macro name="body"><visual><geometry><sphere radius="1"/></geometry></visual></xacro:macro>
  <xacro:macro name="fix" params="parent child xyz"><joint name="${child}_joint" type="fixed"><parent link="${parent}"/><child link="${child}"/><origin xyz="${xyz}"/></joint></xacro:macro>
  <xacro:macro name="device" params="parent *origin">
    <link name="screw"/><link name="housing"><xacro:body/></link><link name="imager"/><link name="optical"/>
    <joint name="mount" type="fixed"><xacro:insert_block name="origin"/><parent link="${parent}"/><child link="screw"/></joint>
    <xacro:fix parent="screw" child="housing" xyz="0 0 0.1"/>
    <xacro:fix parent="housing" child="imager" xyz="0.1 0 0"/>
    <xacro:fix parent="housing" child="optical" xyz="0.1 0 0"/>
    <gazebo reference="imager"><sensor name="cam" type="camera"/></gazebo>
  </xacro:macro>
  <link name="base_footprint"/><link name="base_link"><xacro:body/></link><link name="plate"><xacro:body/></link><link name="sonar_frame"/>
  <xacro:fix parent="base_footprint" child="base_link" xyz="0 0 0"/>
  <xacro:fix parent="base_link" child="plate" xyz="0 0 2"/>
  <xacro:fix parent="plate" child="sonar_frame" xyz="0 0 0"/>
  <gazebo reference="base_link"><sensor name="imu" type="imu"/></gazebo>
  <gazebo reference="sonar_frame"><sensor name="sonar" type="sonar"/></gazebo>
  <xacro:property name="reach" value="1.0"/>
  <xacro:device parent="base_link">
    <origin xyz="${reach} 0 0.50" rpy="0 0 0"/>
  </xacro:device>
</robot>
)";

TEST(Move, FindsTheDeviceThatASensorIsPartOf) {
    const Scratch scratch;
    const Document document = openText(scratch, deviceRobot, "r.xacro");
    EXPECT_EQ(mountOf(document.world(), sensorIn(document, "cam")).moved.id, "r::screw");
    EXPECT_EQ(mountOf(document.world(), sensorIn(document, "sonar")).moved.id, "r::sonar_frame")
        << "not the plate under it";
    EXPECT_EQ(mountOf(document.world(), sensorIn(document, "imu")).moved.id, "r::base_link::imu")
        << "not the whole robot";
}

TEST(Move, EditsTheMacrosOriginAndThePropertyInIt) {
    const Scratch scratch;
    Document document = openText(scratch, deviceRobot, "r.xacro");
    document.apply(moveEntity(document, sensorIn(document, "cam"), {.pose = "3 0 500mm 0 0 90deg"}));
    EXPECT_THAT(changedLines(document),
                ElementsAre(testing::_, "+  <xacro:property name=\"reach\" value=\"3\"/>", testing::_,
                            testing::MatchesRegex(
                                R"(\+    <origin xyz="\$\{reach\} 0 0.50" rpy="0 0 1.570796[0-9]*"/>)")));
    EXPECT_LT((positionOf(document, sensorIn(document, "cam")) - Vec3(3, 0.1, 0.6)).norm(), 1e-7);
    EXPECT_LT((positionOf(document, linkIn(document, "optical")) - Vec3(3, 0.1, 0.6)).norm(), 1e-7);
}

TEST(Move, ReparentsAtTheCallAndKeepsTheOffsetOrThePlace) {
    const Scratch scratch;
    Document document = openText(scratch, deviceRobot, "r.xacro");
    const Entity camera = sensorIn(document, "cam");
    document.apply(moveEntity(document, camera, {.parent = linkIn(document, "plate")}));
    EXPECT_THAT(changedLines(document), ElementsAre(testing::_, "+  <xacro:device parent=\"plate\">"));
    EXPECT_THAT(positionOf(document, camera), isAt(1.1, 0, 2.6));
    document.undo();
    document.apply(moveEntity(document, camera, {.parent = linkIn(document, "plate"), .keepPlace = true}));
    EXPECT_THAT(positionOf(document, camera), isAt(1.1, 0, 0.6));
    EXPECT_THAT(
        failureOf([&] { moveEntity(document, camera, {.parent = linkIn(document, "optical")}); }).message,
        HasSubstr("part of what is being moved"));

    document.apply(moveEntity(document, sensorIn(document, "imu"), {.parent = linkIn(document, "plate")}));
    EXPECT_THAT(changedLines(document),
                testing::Contains(HasSubstr("+  <gazebo reference=\"plate\"><sensor name=\"imu\"")));
}

TEST(Move, CarriesTheLinksThatSdfPlacesInTheModelsFrame) {
    const Scratch scratch;
    const std::string body = "<visual name='v'><geometry>" + boxOf("1 1 1") + "</geometry></visual>";
    Document document = openText(
        scratch, "<sdf version='1.9'><model name='m'><link name='base'>" + body +
                     R"(<sensor name="imu" type="imu"><!-- mine --><pose>0 0 1 0 0 0</pose></sensor></link>
      <link name="arm"><pose>0 5 0 0 0 0</pose></link>
      <link name="cam_body"><pose degrees="true">1 0 0 0 0 0</pose>)" +
                     body + R"(</link>
      <link name="cam_lens"><pose>1.5 0 0 0 0 0</pose><sensor name="cam" type="camera"><pose relative_to="base">1.5 0 1 0 0 0</pose></sensor></link>
      <joint name="a" type="fixed"><parent>base</parent><child>cam_body</child></joint>
      <joint name="b" type="fixed"><parent>cam_body</parent><child>cam_lens</child></joint></model></sdf>)");
    const Entity camera = sensorIn(document, "cam");
    document.apply(moveEntity(document, camera, {.pose = "1 0 0 0 0 1.570796326795", .relative = true}));
    EXPECT_THAT(changedLines(document),
                testing::Contains(HasSubstr("<pose degrees=\"true\">2 0 0 0 0 90</pose>")));
    EXPECT_THAT(positionOf(document, linkIn(document, "cam_lens")), isAt(2, 0.5, 0));
    EXPECT_THAT(positionOf(document, camera), isAt(2, 0.5, 1));

    document.apply(moveEntity(document, camera, {.parent = linkIn(document, "arm")}));
    EXPECT_THAT(positionOf(document, camera), isAt(2, 5.5, 1));
    document.apply(moveEntity(document, sensorIn(document, "imu"), {.parent = linkIn(document, "arm")}));
    EXPECT_THAT(positionOf(document, sensorIn(document, "m::arm::imu")), isAt(0, 5, 1));
    EXPECT_THAT(document.sources().file(0).text(), HasSubstr("<!-- mine -->"));
}

TEST(Move, MovesAnIncludedDeviceAtItsInclude) {
    for (const std::string merge : {"true", "false"}) {
        const Scratch scratch;
        scratch.write("eye/model.sdf", "<sdf version='1.9'><model name='eye'><pose>0 0 1 0 0 0</pose><link "
                                       "name='lens'><pose>1 0 0 0 0 0</pose>" +
                                           sensorXml("cam", "camera") + "</link></model></sdf>");
        Document document = openText(
            scratch,
            "<sdf version='1.9'><model name='m'><link name='base'/><link name='arm'><pose>0 5 0 0 0 "
            "0</pose></link><include merge='" +
                merge +
                "'><uri>eye</uri></include><joint name='j' type='fixed'><parent>base</parent><child>" +
                (merge == "true" ? "" : "eye::") + "lens</child></joint></model></sdf>");
        const Entity camera = sensorIn(document, "cam");
        document.apply(moveEntity(document, camera, {.pose = "0 0 2", .relative = true}));
        document.apply(moveEntity(document, camera, {.parent = linkIn(document, "arm")}));
        EXPECT_THAT(positionOf(document, camera), isAt(1, 5, 3));
        EXPECT_THAT(document.sources().modifiedFiles(), ElementsAre(0));
    }
}

TEST(JoinedValues, AreEditedNumberByNumberWhereEachWasWritten) {
    const Scratch scratch;
    Document document = openText(scratch, R"(<robot name="r"><link name="l"/>
<xacro:macro name="m" params="xyz tilt side"><gazebo reference="l"><sensor name="c" type="camera">
<pose>${xyz} 0 ${tilt} 0</pose>
<camera><pose>${side} ${side} 0 0 0 0</pose></camera></sensor></gazebo></xacro:macro>
<xacro:m xyz="1 2 3" tilt="0.1" side="4"/></robot>)",
                                 "r.xacro");
    document.apply(editSensor(document, "r::l::c", {{"pose", "1 7 3 0 0.2 0.3"}}));
    EXPECT_THAT(changedLines(document),
                ElementsAre(testing::_, "+<pose>${xyz} 0 ${tilt} 0.3</pose>", testing::_,
                            "+<xacro:m xyz=\"1 7 3\" tilt=\"0.2\" side=\"4\"/></robot>"));
    EXPECT_EQ(failureOf([&] { editSensor(document, "r::l::c", {{"camera/pose", "5 4 0 0 0 0"}}); }).code,
              "edit-shared");
}

} // namespace
} // namespace rigsight
