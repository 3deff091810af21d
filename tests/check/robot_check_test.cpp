// What `check` says of a whole robot, and that a fix changes only what it is for.

#include "tests/support/xacro_robot.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using RobotCheck = XacroRobotTest;

TEST_F(RobotCheck, AFixIsRefusedWhereItWouldChangeTheOtherSimulatorsBranch) {
    write(wheel + "<xacro:arg name='sim' default='old'/>" +
          onMast("<sensor name='eye' type='rgbd_camera'><update_rate>5</update_rate><camera/></sensor>") +
          "<xacro:if value=\"${'$(arg sim)' == 'old'}\">" + classicStates + "</xacro:if>" +
          "<xacro:if value=\"${'$(arg sim)' == 'new'}\">" + simStates + "</xacro:if>");
    EXPECT_THAT(run({"check", "--fix"}).err, AllOf(HasSubstr("with sim=new"), HasSubstr("[edit-harmful]")));
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("type='rgbd_camera'"));
}

TEST_F(RobotCheck, AFileForBothSimulatorsHasNoErrorAndFixingItAsksForTheTarget) {
    write(wheel + classicStates + simStates);
    for (const std::string target : {"harmonic", "classic-ros2"})
        EXPECT_EQ(run({"check", "--target", target}).status, 0) << target;
    EXPECT_THAT(run({"check", "--fix"}).err, HasSubstr("--target classic-ros2 or --target harmonic"));
}

TEST_F(RobotCheck, PluginsOutweighTagsAndLeftoversFromRos1) {
    write(onMast(
        "<sensor name='i' type='imu'><update_rate>100</update_rate><gz_frame_id>mast</gz_frame_id>" +
        plugin("libgazebo_ros_imu_sensor.so",
               "<ros/><topicName>a</topicName><frameName>b</frameName><updateRateHZ>25</updateRateHZ>") +
        "</sensor>"));
    EXPECT_THAT(run({"check"}).out, AllOf(HasSubstr("0 errors"), HasSubstr("classic-ros2")));
    EXPECT_THAT(migrated(), HasSubstr("<update_rate>100<"));
}

TEST_F(RobotCheck, AnEyeIsPairedOnlyWithItsNamesake) {
    write(onMast(classicEye("a_left", "0.5", "0") + classicEye("a_right", "0.4", "0.1") +
                 classicEye("b_left", "-0.4", "0") + classicEye("b_right", "-0.5", "0.1") +
                 classicEye("mirror_left", "0.9", "0") + classicEye("mirror_right", "-0.9", "0")));
    EXPECT_THAT(run({"check"}).err, Not(HasSubstr("stereo-baseline")));
}

TEST_F(RobotCheck, FixingGivesBothEyesTheLeftOnesFrame) {
    const auto eye = [](const std::string& name, const std::string& y) {
        return "<sensor name='" + name + "' type='camera'><pose>0 " + y + " 0 0 0 0</pose><topic>" + name +
               "/image</topic><update_rate>5</update_rate><camera/></sensor>";
    };
    write(onMast(eye("left", "0") + eye("right", "-0.1")));
    ASSERT_EQ(run({"check", "--fix", "--target", "ionic"}).status, 0);
    const std::string text = scratch.read("r.xacro");
    EXPECT_THAT(text, Not(HasSubstr("right_optical_frame")));
    EXPECT_NE(text.find("<frame_id>left_optical_frame<"), text.rfind("<frame_id>left_optical_frame<"));
}

TEST_F(RobotCheck, ANewOpticalFrameFollowsTheRobotsPrefix) {
    write("<xacro:arg name='prefix' default=''/>" + link("$(arg prefix)head") +
          joint("neck", "fixed", "$(arg prefix)head", "0 0 1") +
          "<gazebo reference='$(arg prefix)head'><sensor name='c' "
          "type='camera'><topic>c</topic><update_rate>5</update_rate><camera/></sensor></gazebo>");
    ASSERT_EQ(run({"check", "--fix", "--target", "ionic"}).status, 0);
    EXPECT_THAT(
        run({"expand", "--arg", "prefix=two_"}).out,
        AllOf(HasSubstr("<frame_id>two_c_optical_frame<"), HasSubstr("<link name=\"two_c_optical_frame\"")));
}

TEST_F(RobotCheck, APixelFormatThatGazeboClassicReplacesIsNoError) {
    write(onMast(
        "<sensor name='eye' "
        "type='camera'><update_rate>5</update_rate><camera><image><format>RGB8</format></image></camera>" +
        plugin("libgazebo_ros_camera.so", "<frameName>mast</frameName>") + "</sensor>"));
    EXPECT_EQ(run({"record", "--frames", "1", "--out", "data"}).status, 0);
    EXPECT_EQ(run({"check"}).status, 0);
    EXPECT_EQ(run({"check", "--target", "harmonic"}).status, 1);
}

TEST_F(RobotCheck, AFixKeepsThePrefixOfAFrame) {
    write("<xacro:arg name='prefix' default=''/><link name='$(arg prefix)body'/><link name='$(arg "
          "prefix)optical'/>" +
          joint("a", "fixed", "$(arg prefix)body", "0 0 1") +
          joint("b", "fixed", "$(arg prefix)optical", "0 0 1' rpy='-1.5708 0 -1.5708") +
          onMast("<sensor name='eye' type='camera'><update_rate>5</update_rate><camera/>" +
                 plugin("libgazebo_ros_camera.so", "<frame_name>$(arg prefix)body</frame_name>") +
                 "</sensor>"));
    run({"check", "--fix"});
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("<frame_name>$(arg prefix)optical<"));
}

TEST_F(RobotCheck, FramesThatAreAttachedInACircleDoNotLoad) {
    scratch.write("r.xacro",
                  "<sdf version='1.9'><model name='m'><link name='a'/><frame name='f' attached_to='g'/>"
                  "<frame name='g' attached_to='f'/></model></sdf>");
    EXPECT_THAT(run({"check"}).err, HasSubstr("leads back to it"));
}

TEST_F(RobotCheck, InfoNamesWhatIsMissingAndWhatIsHidden) {
    write("<link name='$(arg one)$(arg two)$(env RIGSIGHT_TEST_UNSET)'/>");
    EXPECT_THAT(run({"info"}).err,
                AllOf(HasSubstr("'one'"), HasSubstr("'two'"), HasSubstr("RIGSIGHT_TEST_UNSET")));
    write("<xacro:if value='$(optenv RIGSIGHT_TEST_UNSET 0)'>" + onMast("<sensor name='i' type='imu'/>") +
          "</xacro:if>");
    EXPECT_EQ(nlohmann::json::parse(run({"info", "--json"}).out)["environment"][0]["more_sensors"]["1"][0],
              "i");
    EXPECT_THAT(run({"info", "--arg", "$RIGSIGHT_TEST_UNSET=1"}).out, HasSubstr("1 sensor"));
}

} // namespace
} // namespace rigsight
