// A fix changes only what it is for, and a migration leaves a robot that works or says that it does not.

#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class RealRobots : public testing::Test {
protected:
    void write(const std::string& content) const {
        scratch.write("r.xacro", "<robot name='r' xmlns:xacro='http://www.ros.org/wiki/xacro'>\n" +
                                     link("base") + "<link name='mast'/>" +
                                     joint("mount", "fixed", "mast", "0 0 1") + "\n" + content +
                                     "\n</robot>\n");
    }
    static std::string link(const std::string& name, const std::string& more = "") {
        return "<link name='" + name +
               "'><inertial><mass value='1'/><inertia ixx='1' ixy='0' ixz='0' iyy='1' iyz='0' "
               "izz='1'/></inertial>" +
               more + "</link>";
    }
    static std::string joint(const std::string& name, const std::string& type, const std::string& child,
                             const std::string& xyz) {
        return "<joint name='" + name + "' type='" + type + "'><parent link='base'/><child link='" + child +
               "'/><origin xyz='" + xyz + "'/></joint>";
    }
    static std::string plugin(const std::string& library, const std::string& content) {
        return "<plugin name='p' filename='" + library + "'>" + content + "</plugin>";
    }
    static std::string onModel(const std::string& content) { return "<gazebo>" + content + "</gazebo>"; }
    static std::string onMast(const std::string& content) {
        return "<gazebo reference='mast'>" + content + "</gazebo>";
    }
    auto run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin() + 1, "r.xacro");
        return runRigsight(scratch, arguments);
    }
    /// The expanded result.
    std::string migrated(const std::vector<std::string>& arguments = {}) const {
        const auto result = run({"migrate", "--target", "harmonic"});
        EXPECT_EQ(result.status, 0) << result.err;
        std::vector<std::string> expand{"expand"};
        expand.insert(expand.end(), arguments.begin(), arguments.end());
        return run(expand).out;
    }

    Scratch scratch;
    const std::string scan =
        "<update_rate>5</update_rate><ray><scan><horizontal><samples>9</samples><max_angle>1</max_angle>"
        "</horizontal></scan><range><min>0.1</min><max>9</max></range></ray>";
    const std::string classicStates =
        onModel(plugin("libgazebo_ros_joint_state_publisher.so", "<ros/><joint_name>j</joint_name>"));
    const std::string simStates = onModel("<plugin name='gz::sim::systems::JointStatePublisher' "
                                          "filename='gz-sim-joint-state-publisher-system'/>");
    const std::string wheel = link("wheel") + joint("j", "continuous", "wheel", "0 0 0");
};

TEST_F(RealRobots, AFixIsRefusedWhereItWouldChangeTheOtherSimulatorsBranch) {
    write(wheel + "<xacro:arg name='sim' default='old'/>" +
          onMast("<sensor name='eye' type='rgbd_camera'><update_rate>5</update_rate><camera/></sensor>") +
          "<xacro:if value=\"${'$(arg sim)' == 'old'}\">" + classicStates + "</xacro:if>" +
          "<xacro:if value=\"${'$(arg sim)' == 'new'}\">" + simStates + "</xacro:if>");
    EXPECT_THAT(run({"check", "--fix"}).err, AllOf(HasSubstr("with sim=new"), HasSubstr("[edit-harmful]")));
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("type='rgbd_camera'"));
}

TEST_F(RealRobots, AFileForBothSimulatorsHasNoErrorAndFixingItAsksForTheTarget) {
    write(wheel + classicStates + simStates);
    for (const std::string target : {"harmonic", "classic-ros2"})
        EXPECT_EQ(run({"check", "--target", target}).status, 0) << target;
    EXPECT_THAT(run({"check", "--fix"}).err, HasSubstr("--target classic-ros2 or --target harmonic"));
}

TEST_F(RealRobots, PluginsOutweighTagsAndLeftoversFromRos1) {
    write(onMast(
        "<sensor name='i' type='imu'><update_rate>100</update_rate><gz_frame_id>mast</gz_frame_id>" +
        plugin("libgazebo_ros_imu_sensor.so",
               "<ros/><topicName>a</topicName><frameName>b</frameName><updateRateHZ>25</updateRateHZ>") +
        "</sensor>"));
    EXPECT_THAT(run({"check"}).out, AllOf(HasSubstr("0 errors"), HasSubstr("classic-ros2")));
    EXPECT_THAT(migrated(), HasSubstr("<update_rate>100<"));
}

TEST_F(RealRobots, HectorsPluginsAreSensorsAndKeepTheirTopicsAndNoise) {
    write(onModel(
        plugin("libhector_gazebo_ros_gps.so",
               "<bodyName>mast</bodyName><topicName>fix</topicName>"
               "<gaussianNoise>1.1132 1.1132 2</gaussianNoise><referenceLatitude>45</referenceLatitude>")));
    EXPECT_THAT(run({"info"}).out, HasSubstr("navsat  4 Hz"));
    // A degree of latitude is 111.32 km.
    EXPECT_THAT(migrated(),
                AllOf(HasSubstr("type=\"navsat\""), HasSubstr("<stddev>1e-05<"), HasSubstr("<stddev>2<")));
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("No counterpart in harmonic: <referenceLatitude>45<"));
    EXPECT_THAT(scratch.read("bridge.yaml"), HasSubstr("\"/fix\""));
}

TEST_F(RealRobots, LosingAnUnknownSensorPluginIsAnErrorAndLosingAnotherIsNot) {
    for (const auto& [library, content, status] :
         {std::tuple{"libacme_dvl_plugin.so", "", 1},
          {"libAcmeBarometerPlugin.so", "", 1},
          {"libacme_mouse.so", "<ros><remapping>~/out:=mouse</remapping></ros>", 1},
          {"libacme_simulated_thruster.so", "", 0}}) {
        write(onModel(plugin(library, content)));
        const auto result = run({"migrate", "--target", "harmonic"});
        EXPECT_EQ(result.status, status) << library;
        EXPECT_THAT(result.err, HasSubstr(library));
    }
}

TEST_F(RealRobots, ANoiseDensityBecomesTheDeviationAtTheSensorsRate) {
    write(onModel(plugin(
        "libuuv_gazebo_ros_imu_plugin.so",
        "<robot_namespace>sub</robot_namespace><link_name>mast</link_name><sensor_topic>imu</sensor_topic>"
        "<update_rate>400</update_rate><gyroscope_noise_density>0.003</gyroscope_noise_density>")));
    EXPECT_THAT(migrated(), AllOf(HasSubstr("<stddev>0.06<"), HasSubstr("<topic>sub/imu<"))); // 0.003 √400
}

TEST_F(RealRobots, ACameraWithAnEmptyNamespaceKeepsFollowingItsArgument) {
    write("<xacro:arg name='ns' default=''/>" +
          onMast("<sensor name='eye' type='camera'><camera/>" +
                 plugin("libgazebo_ros_camera.so",
                        "<robotNamespace>$(arg ns)</robotNamespace><cameraName>front</cameraName>") +
                 "</sensor>"));
    // gazebo_ros takes the model's name for an empty namespace.
    EXPECT_THAT(migrated(), HasSubstr("<topic>r/front/image_raw<"));
    EXPECT_THAT(run({"expand", "--arg", "ns=two"}).out, HasSubstr("<topic>two/front/image_raw<"));
}

TEST_F(RealRobots, AStereoPairKeepsItsBaselineBesideAnEarlierCamera) {
    const std::string camera =
        "<horizontal_fov>1.5707963268</horizontal_fov><image><width>200</width><height>100</height></image>";
    write(onMast("<sensor name='rear' type='camera'><pose>0 0.5 0 0 0 3</pose><camera/></sensor>") +
          onMast("<sensor name='pair' type='multicamera'><camera name='left'>" + camera +
                 "</camera><camera name='right'><pose>0 -0.1 0 0 0 0</pose>" + camera + "</camera>" +
                 plugin("libgazebo_ros_multicamera.so",
                        "<cameraName>s</cameraName><frameName>mast</frameName>") +
                 "</sensor>"));
    // Gazebo Sim obeys tx, which is -100 px × 0.1 m, only for a camera that is the first on its link.
    const auto keepsBaseline =
        AllOf(HasSubstr("<tx>-10<"), HasSubstr("mast_pair_left_joint"), HasSubstr("mast_pair_right_joint"));
    ASSERT_EQ(run({"export", "--whole", "--target", "harmonic", "--out", "whole"}).status, 0);
    EXPECT_THAT(scratch.read("whole/robot.urdf"), keepsBaseline);
    EXPECT_THAT(migrated(), keepsBaseline);
    EXPECT_THAT(run({"check"}).out, Not(HasSubstr("stereo-baseline")));
}

/// A camera of 200 px and 90°, so fx is 100 px.
std::string classicEye(const std::string& name, const std::string& y, const std::string& baseline) {
    return "<sensor name='" + name + "' type='camera'><pose>0 " + y +
           " 0 0 0 0</pose><update_rate>5</update_rate><camera>"
           "<horizontal_fov>1.5707963268</horizontal_fov><image><width>200</width><height>100</height></"
           "image></camera>"
           "<plugin name='p' filename='libgazebo_ros_camera.so'><cameraName>" +
           name +
           "</cameraName><frameName>mast</frameName>"
           "<hackBaseline>" +
           baseline + "</hackBaseline></plugin></sensor>";
}

TEST_F(RealRobots, EyesFromOneMacroKeepTheirOwnBaselines) {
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

TEST_F(RealRobots, AnEyeIsPairedOnlyWithItsNamesake) {
    write(onMast(classicEye("a_left", "0.5", "0") + classicEye("a_right", "0.4", "0.1") +
                 classicEye("b_left", "-0.4", "0") + classicEye("b_right", "-0.5", "0.1") +
                 classicEye("mirror_left", "0.9", "0") + classicEye("mirror_right", "-0.9", "0")));
    EXPECT_THAT(run({"check"}).err, Not(HasSubstr("stereo-baseline")));
}

TEST_F(RealRobots, FixingGivesBothEyesTheLeftOnesFrame) {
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

TEST_F(RealRobots, ANewOpticalFrameFollowsTheRobotsPrefix) {
    write("<xacro:arg name='prefix' default=''/>" + link("$(arg prefix)head") +
          joint("neck", "fixed", "$(arg prefix)head", "0 0 1") +
          "<gazebo reference='$(arg prefix)head'><sensor name='c' "
          "type='camera'><topic>c</topic><update_rate>5</update_rate><camera/></sensor></gazebo>");
    ASSERT_EQ(run({"check", "--fix", "--target", "ionic"}).status, 0);
    EXPECT_THAT(
        run({"expand", "--arg", "prefix=two_"}).out,
        AllOf(HasSubstr("<frame_id>two_c_optical_frame<"), HasSubstr("<link name=\"two_c_optical_frame\"")));
}

TEST_F(RealRobots, AnImusNoiseInTheOldFormIsReportedAndOnlyMigrationRewritesIt) {
    write(onMast("<sensor name='i' "
                 "type='imu'><update_rate>50</update_rate><imu><noise><type>gaussian</"
                 "type><accel><stddev>0.017</stddev></accel></noise></imu>" +
                 plugin("libgazebo_ros_imu_sensor.so", "<ros/>") + "</sensor>"));
    EXPECT_THAT(run({"check"}).err, HasSubstr("noise-ineffective"));
    EXPECT_THAT(run({"check", "--fix", "--dry-run"}).out, Not(HasSubstr("<stddev>")));
    EXPECT_THAT(migrated(), AllOf(HasSubstr("<linear_acceleration>"), HasSubstr("<stddev>0.017<"),
                                  Not(HasSubstr("<accel>"))));
}

TEST_F(RealRobots, EqualNoiseDensitiesKeepFollowingTheirOwnArguments) {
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

TEST_F(RealRobots, APixelFormatThatGazeboClassicReplacesIsNoError) {
    write(onMast(
        "<sensor name='eye' "
        "type='camera'><update_rate>5</update_rate><camera><image><format>RGB8</format></image></camera>" +
        plugin("libgazebo_ros_camera.so", "<frameName>mast</frameName>") + "</sensor>"));
    EXPECT_EQ(run({"record", "--frames", "1", "--out", "data"}).status, 0);
    EXPECT_EQ(run({"check"}).status, 0);
    EXPECT_EQ(run({"check", "--target", "harmonic"}).status, 1);
}

TEST_F(RealRobots, ATopicStaysAnExpressionInARemapping) {
    write("<xacro:arg name='t' default='front/scan'/>" +
          onMast("<sensor name='l' type='ray'>" + scan +
                 plugin("libgazebo_ros_laser.so", "<topicName>$(arg t)</topicName>") + "</sensor>"));
    ASSERT_EQ(run({"migrate", "--target", "classic-ros2"}).status, 0);
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr(">~/out:=$(arg t)<"));
}

TEST_F(RealRobots, TheFrameOfASensorsSecondPluginSurvives) {
    write(onMast("<sensor name='l' type='ray'>" + scan + plugin("libRayPlugin.so", "") +
                 plugin("libgazebo_ros_laser.so", "<topicName>scan</topicName><frameName>base</frameName>") +
                 "</sensor>"));
    EXPECT_THAT(migrated(), HasSubstr("<gz_frame_id>base<"));
}

TEST_F(RealRobots, ControlGetsItsPluginAndItsHardware) {
    write("<ros2_control name='c' "
          "type='system'><hardware><plugin>gazebo_ros2_control/GazeboSystem</plugin></hardware></"
          "ros2_control>" +
          onModel(plugin("libgazebo_ros2_control.so", "<parameters>c.yaml</parameters>")));
    EXPECT_THAT(migrated(),
                AllOf(HasSubstr("gz_ros2_control/GazeboSimSystem"), HasSubstr("gz_ros2_control-system"),
                      HasSubstr("c.yaml"), Not(HasSubstr("gazebo_ros2"))));
}

TEST_F(RealRobots, AnAckermannDriveIsMeasuredFromItsJoints) {
    const std::string tyre =
        "<collision><geometry><cylinder radius='0.25' length='0.1'/></geometry></collision>";
    std::string car;
    for (const auto& [name, xyz] : {std::pair<std::string, std::string>{"rear_left", "0 0.6 0"},
                                    {"rear_right", "0 -0.6 0"},
                                    {"left_steering", "2 0.45 0"},
                                    {"right_steering", "2 -0.45 0"}})
        car += link(name, tyre) + joint(name + "_joint", "continuous", name, xyz);
    write(car + onModel(plugin("libgazebo_ros_ackermann_drive.so", "")));
    EXPECT_THAT(migrated(), AllOf(HasSubstr("<wheel_base>2<"), HasSubstr("<wheel_separation>1.2<"),
                                  HasSubstr("<kingpin_width>0.9<"), HasSubstr("<wheel_radius>0.25<")));
}

TEST_F(RealRobots, VelodyneAndRealSenseKeepTheirTopics) {
    write(onMast(
              "<sensor name='v' type='ray'>" + scan +
              plugin("libgazebo_ros_velodyne_laser.so",
                     "<topicName>cloud</topicName><min_range>0.9</min_range>") +
              "</sensor><sensor name='acolor' type='camera'><update_rate>5</update_rate><camera/></sensor>") +
          onModel(plugin("librealsense_gazebo_plugin.so",
                         "<prefix>a</prefix><colorTopicName>rgb/raw</colorTopicName>"
                         "<colorOpticalframeName>mast</colorOpticalframeName>")));
    EXPECT_THAT(migrated(), AllOf(HasSubstr("<min>0.9<"), Not(HasSubstr("<plugin"))));
    EXPECT_THAT(scratch.read("bridge.yaml"), AllOf(HasSubstr("\"/cloud\""), HasSubstr("\"/p/rgb/raw\""),
                                                   HasSubstr("\"/p/rgb/camera_info\"")));
}

TEST_F(RealRobots, ASharedMacroAndABranchBehindAnArgumentAreMigrated) {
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

TEST_F(RealRobots, TheBranchThatIsMigratedIsTheOneThatNeedsIt) {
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

TEST_F(RealRobots, ExpressionsStayWithTheValuesThatTheyGave) {
    write("<xacro:property name='topic' value='/mast'/>" +
          onMast(
              "<sensor name='s' type='ray'>" + scan +
              plugin("libgazebo_ros_laser.so", "<topicName>${topic}</topicName><frameName>mast</frameName>") +
              "</sensor>"));
    migrated();
    EXPECT_THAT(scratch.read("r.xacro"),
                AllOf(HasSubstr("<topic>${topic}<"), HasSubstr("<gz_frame_id>mast<")));
}

TEST_F(RealRobots, AnEmptyNamespaceAndARemappingStayExpressions) {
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

TEST_F(RealRobots, ASensorThatGazeboSimsBranchSharesChangesOnlyWhereItsPluginWas) {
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

TEST_F(RealRobots, ASensorBehindTwoArgumentsIsNamedAndMigratedButNotBridged) {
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

TEST_F(RealRobots, ASonarBecomesALidarThatLooksTheSameWay) {
    write(onMast("<sensor name='s' "
                 "type='sonar'><sonar><min>0.1</min><max>4</max><radius>1</radius></sonar></sensor>") +
          wheel + classicStates);
    EXPECT_THAT(migrated(), AllOf(HasSubstr("gpu_lidar"), HasSubstr("<pose>0 0 0 0 1.57")));
}

TEST_F(RealRobots, AnExpressionIsNotUsedForAnotherValueThatIsEqualByChance) {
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

TEST_F(RealRobots, AFixKeepsThePrefixOfAFrame) {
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

TEST_F(RealRobots, AMigrationThatSilencesAForceSensorFails) {
    write(onModel(plugin("libgazebo_ros_f3d.so", "<bodyName>base</bodyName><topicName>force</topicName>")));
    EXPECT_EQ(run({"migrate", "--target", "harmonic"}).status, 1);
}

TEST_F(RealRobots, FramesThatAreAttachedInACircleDoNotLoad) {
    scratch.write("r.xacro",
                  "<sdf version='1.9'><model name='m'><link name='a'/><frame name='f' attached_to='g'/>"
                  "<frame name='g' attached_to='f'/></model></sdf>");
    EXPECT_THAT(run({"check"}).err, HasSubstr("leads back to it"));
}

TEST_F(RealRobots, MigrateExportAndTheBagAgreeOnNamesAndADrivesTransformStaysOff) {
    write(wheel +
          onMast("<sensor name='s' type='ray'><pose>0 0 0.06 0 0 0</pose>" + scan +
                 plugin("libgazebo_ros_ray_sensor.so",
                        "<ros><remapping>~/out:=scan</remapping></ros><output_type>sensor_msgs/LaserScan"
                        "</output_type><frame_name>mast</frame_name>") +
                 "</sensor>") +
          onModel(plugin("libgazebo_ros_diff_drive.so",
                         "<left_joint>j</left_joint><right_joint>j</right_joint>"
                         "<publish_odom>true</publish_odom><publish_odom_tf>false</publish_odom_tf>")));
    run({"record", "--frames", "1", "--format", "rosbag", "--out", "bag"});
    run({"export", "--target", "harmonic", "--format", "urdf", "--out", "before"});
    migrated();
    run({"export", "--target", "harmonic", "--out", "after"});
    EXPECT_THAT(scratch.read("bridge.yaml"),
                AllOf(HasSubstr("ros_topic_name: \"/s/points\""), Not(HasSubstr("/tf"))));
    EXPECT_EQ(scratch.read("before/bridge.yaml"), scratch.read("bridge.yaml"));
    EXPECT_EQ(scratch.read("after/bridge.yaml"), scratch.read("bridge.yaml"));
    EXPECT_THAT(scratch.read("bag/rosbag/recording.bag"),
                AllOf(HasSubstr("topic=/s/points"), HasSubstr("s_frame")));
    EXPECT_THAT(scratch.read("before/s.urdf"), HasSubstr("<gz_frame_id>s_frame<"));
}

TEST_F(RealRobots, TheUprightCloudKeepsItsNameWhereGazebosHasTheSame) {
    write(onMast("<sensor name='k' type='depth'><update_rate>5</update_rate><camera/>" +
                 plugin("libgazebo_ros_camera.so", "<ros/><frame_name>mast</frame_name>") + "</sensor>"));
    migrated();
    EXPECT_THAT(scratch.read("bridge.launch.py"), HasSubstr(R"(("points", "/k/points"))"));
    EXPECT_THAT(scratch.read("bridge.yaml"), HasSubstr("ros_topic_name: \"/k/gazebo_points\""));
}

TEST_F(RealRobots, TheMigratedFileRemembersItsRosNames) {
    write(onMast(
        "<sensor name='k' type='depth'><update_rate>5</update_rate><camera/>" +
        plugin("libgazebo_ros_openni_kinect.so",
               "<cameraName>k</cameraName><imageTopicName>rgb/raw</imageTopicName><depthImageTopicName>z/raw"
               "</depthImageTopicName><frameName>mast</frameName>") +
        "</sensor>"));
    migrated();
    ASSERT_EQ(run({"export", "--target", "harmonic", "--out", "e"}).status, 0);
    EXPECT_THAT(scratch.read("bridge.yaml"), HasSubstr("ros_topic_name: \"/k/z/raw\""));
    EXPECT_EQ(scratch.read("e/bridge.yaml"), scratch.read("bridge.yaml"));
    ASSERT_EQ(run({"migrate", "--target", "classic-ros1"}).status, 0);
    EXPECT_THAT(scratch.read("r.xacro"), AllOf(HasSubstr("z/raw<"), Not(HasSubstr("ros_topics"))));
}

TEST_F(RealRobots, AMigrationThatLeavesAFileWhichWillNotLoadFails) {
    write(link("wheel") + joint("wheel", "continuous", "wheel", "0 0 0"));
    const auto result = run({"migrate", "--target", "harmonic"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, AllOf(HasSubstr("Still to do:"), HasSubstr("[name-duplicate]")));
    EXPECT_THAT(run({"check", "--format", "github"}).out,
                HasSubstr("::error file=r.xacro,line=3,title=Name is used twice::"));
}

TEST_F(RealRobots, InfoNamesWhatIsMissingAndWhatIsHidden) {
    write("<link name='$(arg one)$(arg two)$(env RIGSIGHT_TEST_UNSET)'/>");
    EXPECT_THAT(run({"info"}).err,
                AllOf(HasSubstr("'one'"), HasSubstr("'two'"), HasSubstr("RIGSIGHT_TEST_UNSET")));
    write("<xacro:if value='$(optenv RIGSIGHT_TEST_UNSET 0)'>" + onMast("<sensor name='i' type='imu'/>") +
          "</xacro:if>");
    EXPECT_EQ(nlohmann::json::parse(run({"info", "--json"}).out)["environment"][0]["more_sensors"]["1"][0],
              "i");
    EXPECT_THAT(run({"info", "--arg", "$RIGSIGHT_TEST_UNSET=1"}).out, HasSubstr("1 sensor"));
}

TEST_F(RealRobots, OwnEditsLeaveTheRobotAloneAndRaiseNoFinding) {
    write("");
    run({"add", "--link", "mast", "--type", "camera", "--name", "eye", "--target", "classic-ros1"});
    ASSERT_EQ(run({"set", "--sensor", "eye", "camera/image/width=200", "camera/image/height=100"}).status, 0);
    ASSERT_EQ(run({"move", "--sensor", "eye", "--by", "0.3 0 0"}).status, 0);
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("<child link='mast'/><origin xyz='0 0 1'/>"));
    const auto result = run({"check", "--strict"});
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(RealRobots, ASensorTakesItsOpticalFrameToItsNewLink) {
    write(wheel);
    run({"add", "--link", "base", "--type", "camera", "--name", "eye", "--target", "harmonic"});
    ASSERT_EQ(run({"move", "--sensor", "eye", "--parent", "wheel", "--pose", "0.2 0 0.4"}).status, 0);
    const auto result = run({"check", "--strict"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("<parent link='wheel'"));
}

TEST_F(RealRobots, AResizedDeviceAndGpsNoiseInMetresRaiseNoFinding) {
    write("");
    ASSERT_EQ(run({"add", "--link", "mast", "--preset", "realsense-d435", "--name", "d", "--target",
                   "classic-ros1"})
                  .status,
              0);
    ASSERT_EQ(run({"set", "--sensor", "d_color", "camera/image/width=320", "camera/image/height=180"}).status,
              0);
    EXPECT_THAT(run({"check"}).err, Not(HasSubstr("[intrinsics-stale]")));

    write(onMast("<sensor name='g' type='navsat'><gz_frame_id>mast</gz_frame_id></sensor>"));
    ASSERT_EQ(run({"set", "--sensor", "g", "navsat/position_sensing/horizontal/noise/stddev=1.1132"}).status,
              0);
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("<stddev>1e-05<"));
}

} // namespace
} // namespace rigsight
