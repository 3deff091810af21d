// A migration leaves a robot that works, or says that it does not.

#include "tests/support/program.h"
#include "tests/support/worlds.h"
#include "tests/support/xacro_robot.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using RobotMigration = XacroRobotTest;

TEST_F(RobotMigration, HectorsPluginsAreSensorsAndKeepTheirTopicsAndNoise) {
    write(onModel(
        plugin("libhector_gazebo_ros_gps.so",
               "<bodyName>mast</bodyName><topicName>fix</topicName>"
               "<gaussianNoise>1.1132 1.1132 2</gaussianNoise><referenceLatitude>45</referenceLatitude>"
               "<service>8</service>")));
    EXPECT_THAT(run({"info"}).out, HasSubstr("navsat  4 Hz"));
    // A degree of latitude is 111.32 km.
    EXPECT_THAT(migrated(),
                AllOf(HasSubstr("type=\"navsat\""), HasSubstr("<stddev>1e-05<"), HasSubstr("<stddev>2<")));
    EXPECT_THAT(scratch.read("r.xacro"), HasSubstr("No counterpart in harmonic: <service>8</service> -->"));
    EXPECT_THAT(scratch.read("bridge.yaml"), HasSubstr("\"/fix\""));
}

TEST_F(RobotMigration, HectorsGpsKeepsItsOrigin) {
    const std::string world =
        "<sdf version='1.6'><world name='w'><model name='m'><pose>1000 0 0 0 0 0</pose><link name='l'/>" +
        plugin("libhector_gazebo_ros_gps.so", "<referenceLatitude>45</referenceLatitude>") +
        "</model></world></sdf>";
    // X points north, where a degree is 111,132 m, and the plugin's default longitude is 8.9°.
    const auto check = [&] {
        const Document document = openToRender(scratch / "w.sdf");
        const Measurement fix = measure(document, document.world().sensors.at(0).name);
        const auto& fields = fix.get<RecordReading>("navsat").fields;
        const std::map<std::string, Setting> byName(fields.begin(), fields.end());
        EXPECT_NEAR(std::get<double>(byName.at("latitude")), 45 + 1000 / 111'132.0, 1e-6);
        EXPECT_NEAR(std::get<double>(byName.at("longitude")), 8.9, 1e-6);
    };
    for (std::vector<std::string> command : {std::vector<std::string>{"migrate"}, {"check", "--fix"}}) {
        scratch.write("w.sdf", world);
        check();
        command.insert(command.end(), {scratch / "w.sdf", "--target", "harmonic"});
        const auto result = runRigsight(scratch, command);
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.err, testing::Not(HasSubstr("reference")));
        EXPECT_THAT(scratch.read("w.sdf"), HasSubstr("<latitude_deg>45<"));
        check();
    }
}

TEST_F(RobotMigration, HectorsOriginGoesWithAStandaloneRobotIntoItsExportAndItsWorld) {
    const auto latitudeIn = [&](const std::string& file) {
        const Document document = openToRender(scratch / file);
        const Measurement fix = measure(document, document.world().sensors.at(0).name);
        const auto& fields = fix.get<RecordReading>("navsat").fields;
        return std::get<double>(std::map<std::string, Setting>(fields.begin(), fields.end()).at("latitude"));
    };
    const auto worldWith = [&](const std::string& origin) {
        scratch.write("w.sdf", "<sdf version='1.9'><world name='w'>" + origin +
                                   "<include><uri>r.urdf</uri></include></world></sdf>");
    };
    for (std::vector<std::string> command : {std::vector<std::string>{"migrate"}, {"check", "--fix"}}) {
        write(onModel(plugin("libhector_gazebo_ros_gps.so", "<referenceLatitude>45</referenceLatitude>")));
        command.insert(command.end(), {"--target", "harmonic"});
        const auto result = run(command);
        ASSERT_EQ(result.status, 0);
        EXPECT_THAT(result.err, Not(HasSubstr("no counterpart")));
        ASSERT_THAT(scratch.read("r.xacro"), HasSubstr("type=\"navsat\""));
        EXPECT_NEAR(latitudeIn("r.xacro"), 45, 1e-6);
    }
    ASSERT_EQ(run({"export", "--target", "harmonic", "--out", "out"}).status, 0);
    EXPECT_THAT(scratch.read("out/world_systems.sdf"),
                AllOf(HasSubstr("<latitude_deg>45<"), HasSubstr("<longitude_deg>8.9<")));

    scratch.write("r.urdf", run({"expand"}).out);
    worldWith("");
    EXPECT_EQ(runRigsight(scratch, {"check", "w.sdf", "--fix", "--target", "harmonic"}).status, 0);
    EXPECT_THAT(scratch.read("w.sdf"), HasSubstr("<latitude_deg>45<"));
    // Gazebo reads only the world's origin.
    worldWith("<spherical_coordinates><latitude_deg>-33</latitude_deg></spherical_coordinates>");
    EXPECT_NEAR(latitudeIn("w.sdf"), -33, 1e-6);
}

TEST_F(RobotMigration, EachGpsReadsFromItsOwnOriginAndOneThatIsLostIsReported) {
    const auto hector = [&](const std::string& name, const std::string& latitude) {
        return "<plugin name='" + name + "' filename='libhector_gazebo_ros_gps.so'><topicName>" + name +
               "</topicName><referenceLatitude>" + latitude + "</referenceLatitude></plugin>";
    };
    scratch.write("w.sdf",
                  "<sdf version='1.6'><world "
                  "name='w'><spherical_coordinates><latitude_deg>-33</latitude_deg></spherical_coordinates>"
                  "<model name='m'><link name='l'><sensor name='plain' type='gps'/></link>" +
                      hector("a", "45") + hector("b", "10") + "</model></world></sdf>");
    const Document document = openToRender(scratch / "w.sdf");
    for (const auto& [name, latitude] : {std::pair{"plain", -33}, {"a", 45}, {"b", 10}}) {
        const Measurement fix = measure(document, name);
        const auto& fields = fix.get<RecordReading>("navsat").fields;
        const std::map<std::string, Setting> byName(fields.begin(), fields.end());
        EXPECT_NEAR(std::get<double>(byName.at("latitude")), latitude, 1e-6) << name;
    }
    EXPECT_THAT(runRigsight(scratch, {"migrate", scratch / "w.sdf", "--target", "harmonic"}).err,
                HasSubstr("referenceLatitude 45"));
}

TEST_F(RobotMigration, LosingAnUnknownSensorPluginIsAnErrorAndLosingAnotherIsNot) {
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

TEST_F(RobotMigration, ANoiseDensityBecomesTheDeviationAtTheSensorsRate) {
    write(onModel(plugin(
        "libuuv_gazebo_ros_imu_plugin.so",
        "<robot_namespace>sub</robot_namespace><link_name>mast</link_name><sensor_topic>imu</sensor_topic>"
        "<update_rate>400</update_rate><gyroscope_noise_density>0.003</gyroscope_noise_density>")));
    EXPECT_THAT(migrated(), AllOf(HasSubstr("<stddev>0.06<"), HasSubstr("<topic>sub/imu<"))); // 0.003 √400
}

TEST_F(RobotMigration, AStereoPairKeepsItsBaselineBesideAnEarlierCamera) {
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

TEST_F(RobotMigration, AnImusNoiseInTheOldFormIsReportedAndOnlyMigrationRewritesIt) {
    write(onMast("<sensor name='i' "
                 "type='imu'><update_rate>50</update_rate><imu><noise><type>gaussian</"
                 "type><accel><stddev>0.017</stddev></accel></noise></imu>" +
                 plugin("libgazebo_ros_imu_sensor.so", "<ros/>") + "</sensor>"));
    EXPECT_THAT(run({"check"}).err, HasSubstr("noise-ineffective"));
    EXPECT_THAT(run({"check", "--fix", "--dry-run"}).out, Not(HasSubstr("<stddev>")));
    EXPECT_THAT(migrated(), AllOf(HasSubstr("<linear_acceleration>"), HasSubstr("<stddev>0.017<"),
                                  Not(HasSubstr("<accel>"))));
}

TEST_F(RobotMigration, TheFrameOfASensorsSecondPluginSurvives) {
    write(onMast("<sensor name='l' type='ray'>" + scan + plugin("libRayPlugin.so", "") +
                 plugin("libgazebo_ros_laser.so", "<topicName>scan</topicName><frameName>base</frameName>") +
                 "</sensor>"));
    EXPECT_THAT(migrated(), HasSubstr("<gz_frame_id>base<"));
}

TEST_F(RobotMigration, ControlGetsItsPluginAndItsHardware) {
    write("<ros2_control name='c' "
          "type='system'><hardware><plugin>gazebo_ros2_control/GazeboSystem</plugin></hardware></"
          "ros2_control>" +
          onModel(plugin("libgazebo_ros2_control.so", "<parameters>c.yaml</parameters>")));
    EXPECT_THAT(migrated(),
                AllOf(HasSubstr("gz_ros2_control/GazeboSimSystem"), HasSubstr("gz_ros2_control-system"),
                      HasSubstr("c.yaml"), Not(HasSubstr("gazebo_ros2"))));
}

TEST_F(RobotMigration, AnAckermannDriveIsMeasuredFromItsJoints) {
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

TEST_F(RobotMigration, VelodyneAndRealSenseKeepTheirTopics) {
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

TEST_F(RobotMigration, ASonarBecomesALidarThatLooksTheSameWay) {
    write(onMast("<sensor name='s' "
                 "type='sonar'><sonar><min>0.1</min><max>4</max><radius>1</radius></sonar></sensor>") +
          wheel + classicStates);
    EXPECT_THAT(migrated(), AllOf(HasSubstr("gpu_lidar"), HasSubstr("<pose>0 0 0 0 1.57")));
}

TEST_F(RobotMigration, AMigrationThatSilencesAForceSensorFails) {
    write(onModel(plugin("libgazebo_ros_f3d.so", "<bodyName>base</bodyName><topicName>force</topicName>")));
    EXPECT_EQ(run({"migrate", "--target", "harmonic"}).status, 1);
}

TEST_F(RobotMigration, MigrateExportAndTheBagAgreeOnNamesAndADrivesTransformStaysOff) {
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

TEST_F(RobotMigration, TheUprightCloudKeepsItsNameWhereGazebosHasTheSame) {
    write(onMast("<sensor name='k' type='depth'><update_rate>5</update_rate><camera/>" +
                 plugin("libgazebo_ros_camera.so", "<ros/><frame_name>mast</frame_name>") + "</sensor>"));
    migrated();
    EXPECT_THAT(scratch.read("bridge.launch.py"), HasSubstr(R"(("points", "/k/points"))"));
    EXPECT_THAT(scratch.read("bridge.yaml"), HasSubstr("ros_topic_name: \"/k/gazebo_points\""));
}

TEST_F(RobotMigration, TheMigratedFileRemembersItsRosNames) {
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

TEST_F(RobotMigration, AMigrationThatLeavesAFileWhichWillNotLoadFails) {
    write(link("wheel") + joint("wheel", "continuous", "wheel", "0 0 0"));
    const auto result = run({"migrate", "--target", "harmonic"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, AllOf(HasSubstr("Still to do:"), HasSubstr("[name-duplicate]")));
    EXPECT_THAT(run({"check", "--format", "github"}).out,
                HasSubstr("::error file=r.xacro,line=3,title=Name is used twice::"));
}

} // namespace
} // namespace rigsight
