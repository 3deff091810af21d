// A migration keeps a xacro file's expressions, conditions and macros.

#include "tests/support/xacro_robot.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using XacroMigration = XacroRobotTest;

TEST_F(XacroMigration, ACameraWithAnEmptyNamespaceKeepsFollowingItsArgument) {
    write("<xacro:arg name='ns' default=''/>" +
          onMast("<sensor name='eye' type='camera'><camera/>" +
                 plugin("libgazebo_ros_camera.so",
                        "<robotNamespace>$(arg ns)</robotNamespace><cameraName>front</cameraName>") +
                 "</sensor>"));
    // gazebo_ros takes the model's name for an empty namespace.
    EXPECT_THAT(migrated(), HasSubstr("<topic>r/front/image_raw<"));
    EXPECT_THAT(run({"expand", "--arg", "ns=two"}).out, HasSubstr("<topic>two/front/image_raw<"));
}

TEST_F(XacroMigration, EyesFromOneMacroKeepTheirOwnBaselines) {
    const std::string calls = "<xacro:eye n='a' y='-0.03' b='0'/><xacro:eye n='left' y='0' b='0'/><xacro:eye "
                              "n='right' y='-0.1' b='0.1'/>";
    const auto macro = [](const std::string& body) {
        return "<xacro:macro name='eye' params='n y b'>" + body + "</xacro:macro>";
    };
    const std::string eye = classicEye("${n}", "${y}", "${b}");
    for (const std::string& content : {macro(onMast(eye)) + calls, macro(eye) + onMast(calls)}) {
        write(content);
        const std::string text = migrated();
        EXPECT_GT(text.find("<tx>-10<"), text.find("<sensor name=\"right\""));
        EXPECT_EQ(text.find("<tx>"), text.rfind("<tx>"));
        EXPECT_THAT(
            text, AllOf(HasSubstr("<tx>-10<"), HasSubstr("mast_left_joint"), HasSubstr("mast_right_joint")));
    }
}

TEST_F(XacroMigration, EqualNoiseDensitiesKeepFollowingTheirOwnArguments) {
    write("<xacro:arg name='gyro' default='0.001'/><xacro:arg name='accel' default='0.001'/>" +
          onModel(plugin(
              "libuuv_gazebo_ros_imu_plugin.so",
              "<link_name>mast</link_name><sensor_topic>imu</sensor_topic><update_rate>100</update_rate>"
              "<gyroscope_noise_density>$(arg "
              "gyro)</gyroscope_noise_density><accelerometer_noise_density>$(arg "
              "accel)</accelerometer_noise_density>")));
    const std::string text = migrated({"--arg", "accel=0.5"});
    const size_t accelerometer = text.find("<linear_acceleration>");
    EXPECT_THAT(text.substr(0, accelerometer), HasSubstr("<stddev>0.01<"));
    EXPECT_THAT(text.substr(accelerometer), HasSubstr("<stddev>5.0<"));
}

TEST_F(XacroMigration, ATopicStaysAnExpressionInARemapping) {
    write("<xacro:arg name='t' default='front/scan'/>" +
          onMast("<sensor name='l' type='ray'>" + scan +
                 plugin("libgazebo_ros_laser.so", "<topicName>$(arg t)</topicName>") + "</sensor>"));
    ASSERT_EQ(run({"migrate", "--target", "classic-ros2"}).status, 0);
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr(">~/out:=$(arg t)<"));
}

TEST_F(XacroMigration, ASharedMacroAndABranchBehindAnArgumentAreMigrated) {
    const auto call = [&](const std::string& name, const std::string& link) {
        return "<gazebo reference='" + link + "'><xacro:ranger name='" + name + "'>" +
               plugin("libgazebo_ros_laser.so",
                      "<topicName>to_" + name + "</topicName><frameName>" + link + "</frameName>") +
               "</xacro:ranger></gazebo>";
    };
    write("<xacro:arg name='more' default='false'/><xacro:macro name='ranger' params='name *block'><sensor "
          "name='${name}' type='ray'>" +
          scan + "<xacro:insert_block name='block'/></sensor></xacro:macro>" + call("a", "mast") +
          call("b", "base") + "<xacro:if value='$(arg more)'>" +
          onMast("<sensor name='i' type='imu'>" +
                 plugin("libgazebo_ros_imu_sensor.so",
                        "<topicName>spin</topicName><frameName>mast</frameName>") +
                 "</sensor>") +
          "</xacro:if>");
    EXPECT_THAT(migrated({"--arg", "more=true"}),
                AllOf(HasSubstr("<topic>to_a<"), HasSubstr("<topic>to_b<"), HasSubstr("<gz_frame_id>base<"),
                      HasSubstr("<topic>spin<"), Not(HasSubstr("libgazebo"))));
}

TEST_F(XacroMigration, TheBranchThatIsMigratedIsTheOneThatNeedsIt) {
    const auto behind = [](const std::string& flag, const std::string& content) {
        return "<xacro:arg name='" + flag + "' default='false'/><xacro:if value='$(arg " + flag + ")'>" +
               content + "</xacro:if>";
    };
    write(wheel + behind("old", classicStates));
    EXPECT_THAT(migrated({"--arg", "old=true"}), HasSubstr("JointStatePublisher"));
    write(wheel + behind("old", classicStates) +
          behind("new", onModel("<plugin name='ignition::gazebo::systems::Imu' "
                                "filename='libignition-gazebo6-imu-system'/>")));
    EXPECT_EQ(run({"migrate", "--target", "harmonic", "--arg", "new=true"}).status, 0);
    EXPECT_THAT(scratch.read("r.xacro"), AllOf(HasSubstr(classicStates), HasSubstr("libgz-sim-imu-system")));
}

TEST_F(XacroMigration, ExpressionsStayWithTheValuesThatTheyGave) {
    write("<xacro:property name='topic' value='/mast'/>" +
          onMast(
              "<sensor name='s' type='ray'>" + scan +
              plugin("libgazebo_ros_laser.so", "<topicName>${topic}</topicName><frameName>mast</frameName>") +
              "</sensor>"));
    migrated();
    EXPECT_THAT(scratch.read("r.xacro"),
                AllOf(HasSubstr("<topic>${topic}<"), HasSubstr("<gz_frame_id>mast<")));
}

TEST_F(XacroMigration, AnEmptyNamespaceAndARemappingStayExpressions) {
    write("<xacro:arg name='prefix' default=''/><xacro:arg name='out' default='scan'/>" +
          onMast(
              "<sensor name='s' type='ray'>" + scan +
              plugin("libgazebo_ros_ray_sensor.so",
                     "<ros><namespace>$(arg prefix)</namespace><remapping>~/out:=$(arg out)</remapping></ros>"
                     "<output_type>sensor_msgs/LaserScan</output_type>") +
              "</sensor>"));
    EXPECT_THAT(migrated({"--arg", "prefix=left", "--arg", "out=beams"}), HasSubstr("<topic>left/beams<"));
    EXPECT_THAT(scratch.read("bridge.yaml"), HasSubstr("- topic_name: \"/scan\""));
}

TEST_F(XacroMigration, ASensorThatGazeboSimsBranchSharesChangesOnlyWhereItsPluginWas) {
    const auto when = [](const std::string& sim, const std::string& content) {
        return "<xacro:if value=\"${'$(arg sim)' == '" + sim + "'}\">" + content + "</xacro:if>";
    };
    write(wheel + "<xacro:arg name='sim' default='old'/>" + when("new", simStates) +
          onMast("<sensor name='i' type='imu'>" +
                 when("old", plugin("libgazebo_ros_imu_sensor.so",
                                    "<ros><remapping>~/out:=spin</remapping></ros>")) +
                 "</sensor>"));
    const std::string before = run({"expand", "--arg", "sim=new"}).out;
    EXPECT_THAT(migrated(), HasSubstr("<topic>spin<"));
    EXPECT_EQ(run({"expand", "--arg", "sim=new"}).out, before);
}

TEST_F(XacroMigration, ASensorBehindTwoArgumentsIsNamedAndMigratedButNotBridged) {
    const std::string laser =
        plugin("libgazebo_ros_laser.so", "<topicName>beams</topicName><frameName>mast</frameName>");
    write(wheel + classicStates +
          "<xacro:arg name='sim' default='false'/><xacro:arg name='lidar' default='false'/><xacro:if "
          "value='$(arg sim)'>" +
          onMast("<sensor name='i' type='imu'/>") + "<xacro:if value='$(arg lidar)'>" +
          onMast("<sensor name='s' type='ray'>" + scan + laser + "</sensor>") + "</xacro:if></xacro:if>");
    EXPECT_THAT(run({"info"}).out,
                HasSubstr("the argument lidar=true with the argument sim=true gives 2 more sensors: i, s"));
    EXPECT_THAT(migrated({"--arg", "sim=true", "--arg", "lidar=true"}), HasSubstr("<topic>beams<"));
    EXPECT_THAT(scratch.read("bridge.yaml"), Not(HasSubstr("beams")));
}

TEST_F(XacroMigration, AnExpressionIsNotUsedForAnotherValueThatIsEqualByChance) {
    write(wheel +
          "<xacro:arg name='ns' default='mast'/><xacro:arg name='size' default='0.4'/>"
          "<xacro:property name='track' value='0.2'/>" +
          onMast("<sensor name='s' type='ray'>" + scan +
                 plugin("libgazebo_ros_ray_sensor.so", "<ros><namespace>$(arg ns)</namespace></ros>") +
                 "</sensor>") +
          onModel(plugin("libgazebo_ros_diff_drive.so",
                         "<left_joint>j</left_joint><right_joint>j</right_joint><wheel_separation>${track}"
                         "</wheel_separation><wheel_diameter>$(arg size)</wheel_diameter>")));
    EXPECT_THAT(
        migrated({"--arg", "ns=front", "--arg", "size=3"}),
        AllOf(HasSubstr("<gz_frame_id>mast<"), HasSubstr("<topic>front/"), HasSubstr("<wheel_radius>1.5<")));
}

TEST_F(XacroMigration, AConditionInsideAPluginGoesOnChoosing) {
    write("<xacro:arg name='fleet' default='false'/>" +
          onMast("<sensor name='s' type='ray'>" + scan +
                 plugin("libgazebo_ros_laser.so",
                        "<frameName>mast</frameName>"
                        "<xacro:if value='$(arg fleet)'><topicName>one/scan</topicName></xacro:if>"
                        "<xacro:unless value='$(arg fleet)'><topicName>alone</topicName></xacro:unless>") +
                 "</sensor>"));
    EXPECT_THAT(migrated(), AllOf(HasSubstr("<topic>alone</topic>"), Not(HasSubstr("one/scan"))));
    EXPECT_THAT(run({"expand", "--arg", "fleet=true"}).out,
                AllOf(HasSubstr("<topic>one/scan</topic>"), Not(HasSubstr("alone"))));
}

TEST_F(XacroMigration, AValueThatIsAtItsDefaultGoesOnFollowingItsArgument) {
    write("<xacro:arg name='noise' default='0'/>" +
          onModel(plugin("libgazebo_ros_p3d.so", "<bodyName>base</bodyName><topicName>truth</topicName>"
                                                 "<gaussianNoise>$(arg noise)</gaussianNoise>")));
    EXPECT_THAT(migrated({"--arg", "noise=0.25"}), HasSubstr("<gaussian_noise>0.25</gaussian_noise>"));
}

TEST_F(XacroMigration, ASwitchGoesOnDecidingWhetherADriveSendsItsTransform) {
    write("<xacro:arg name='tf' default='true'/>" + link("l") + link("r") +
          joint("lj", "continuous", "l", "0 1 0") + joint("rj", "continuous", "r", "0 -1 0") +
          onModel(plugin("libgazebo_ros_diff_drive.so",
                         "<ros/><left_joint>lj</left_joint><right_joint>rj</right_joint>"
                         "<publish_odom>true</publish_odom><publish_odom_tf>$(arg tf)</publish_odom_tf>")));
    EXPECT_THAT(migrated(), HasSubstr("<tf_topic>tf</tf_topic>"));
    EXPECT_THAT(run({"expand", "--arg", "tf=false"}).out, HasSubstr("<tf_topic>unbridged_tf</tf_topic>"));
}

TEST_F(XacroMigration, CamerasFromAMacroKeepTheirSizeAndBaselineAsExpressions) {
    write("<xacro:arg name='width' default='64'/><xacro:arg name='baseline' default='0.1'/>"
          "<xacro:macro name='eye' params='name w y'><camera name='${name}'><pose>0 ${-y} 0 0 0 0</pose>"
          "<image><width>${w}</width><height>48</height></image></camera></xacro:macro>" +
          onMast("<sensor name='s' type='multicamera'><update_rate>5</update_rate>"
                 "<xacro:eye name='left' w='$(arg width)' y='0'/>"
                 "<xacro:eye name='right' w='$(arg width)' y='$(arg baseline)'/>" +
                 plugin("libgazebo_ros_multicamera.so",
                        "<cameraName>c</cameraName><frameName>mast</frameName>") +
                 "</sensor>"));
    EXPECT_THAT(migrated({"--arg", "width=96", "--arg", "baseline=0.3"}),
                AllOf(HasSubstr("<width>96</width>"), Not(HasSubstr("<width>64<")),
                      HasSubstr("<pose>0 -0.3 0 0 0 0</pose>")));
}

TEST_F(XacroMigration, ARangeThatThePluginNarrowedFollowsBothLimits) {
    write(
        "<xacro:arg name='sensor' default='0.3'/><xacro:arg name='plugin' default='0.9'/>" +
        onMast("<sensor name='s' type='ray'><ray><range><min>$(arg sensor)</min><max>9</max></range></ray>" +
               plugin("libgazebo_ros_velodyne_laser.so",
                      "<topicName>points</topicName><min_range>$(arg plugin)</min_range>") +
               "</sensor>"));
    EXPECT_THAT(migrated(), HasSubstr("<min>0.9</min>"));
    EXPECT_THAT(run({"expand", "--arg", "sensor=2"}).out, HasSubstr("<min>2</min>"));
}

TEST_F(XacroMigration, ANumberThatIsComputedFromAnExpressionIsReported) {
    write("<xacro:arg name='drift' default='2'/>" +
          onModel(
              plugin("libhector_gazebo_ros_gps.so",
                     "<bodyName>base</bodyName><gaussianNoise>$(arg drift) $(arg drift) 1</gaussianNoise>")));
    EXPECT_THAT(run({"migrate", "--target", "harmonic"}).err, HasSubstr("computed from $(arg drift)"));
}

} // namespace
} // namespace rigsight
