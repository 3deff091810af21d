// Porting a `<sensor>` to another target, with its plugin, topics and frame_id.

#include "core/base/numbers.h"
#include "core/porting/sensor_writer.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class SensorPorting : public WorldFileTest {
protected:
    void port(const std::string& type, const std::string& content, const std::string& target,
              Porting porting = Porting::Migration) {
        readModel(fmt::format("<link name='l'><sensor name='s' type='{}'>{}</sensor></link>", type, content));
        portAgain(target, porting);
    }
    void portAgain(const std::string& target, Porting porting) {
        notes = {};
        ported = portSensor(world, sensorNamed("s"), *findTarget(target), porting, notes);
    }

    void expectValues(const std::map<std::string, std::string>& values, size_t sensor = 0) const {
        for (const auto& [path, text] : values)
            EXPECT_EQ(textAt(ported.sensors.at(sensor), path), text) << path;
    }
    double numberAt(const std::string& path) const {
        return parseNumber(textAt(ported.sensors.at(0), path)).value_or(NAN);
    }
    void expectNote(const std::string& cause) const {
        EXPECT_THAT(join(textsOf(notes), "\n"), testing::HasSubstr(cause));
    }

    static std::string rays(int rings, double from = -1, double to = 1) {
        return fmt::format("<ray><scan><horizontal><samples>9</samples><min_angle>{}</"
                           "min_angle><max_angle>{}</max_angle></horizontal>"
                           "<vertical><samples>{}</samples><max_angle>0.1</max_angle></vertical></scan>"
                           "<range><min>0.1</min><max>30</max></range></ray>",
                           from, to, rings);
    }

    PortedSensor ported;
    Diagnostics notes;
    /// 200 by 100 pixels and 90°, so the focal length is 100 pixels.
    const std::string lens =
        "<horizontal_fov>1.57079632679</horizontal_fov><image><width>200</width><height>100</height></image>";
};

TEST_F(SensorPorting, ACameraKeepsItsRosNamesFrameAndSlowerRate) {
    const std::string camera =
        "<update_rate>30</update_rate><camera>" + lens + "</camera>" +
        rosPluginXmlOf(
            "camera", "<cameraName>eye</cameraName><frameName>/optical</frameName><updateRate>10</updateRate>"
                      "<cameraInfoTopicName>/k</cameraInfoTopicName>");
    for (const char* target : {"harmonic", "fortress", "classic-ros2"}) {
        port("camera", camera, target);
        EXPECT_EQ(namesOf(ported.topics), (TopicNames{{"image", "/eye/image_raw"}, {"info", "/k"}}))
            << target;
        EXPECT_EQ(ported.topics.at(0).frame, "optical") << target;
        EXPECT_EQ(numberAt("update_rate"), 10) << target;
    }
    port("camera", camera, "harmonic");
    expectValues({{"topic", "eye/image_raw"}, {"camera/camera_info_topic", "k"}, {"plugin/@name", ""}});
}

TEST_F(SensorPorting, AGazeboSimCameraGetsAPluginThatMatchesItsLens) {
    port("camera", "<topic>eye/rgb</topic><camera>" + lens + "<distortion><k1>0.1</k1></distortion></camera>",
         "classic-ros1", Porting::Whole);
    expectValues({{"plugin/@filename", "libgazebo_ros_camera.so"},
                  {"plugin/cameraName", "eye"},
                  {"plugin/imageTopicName", "rgb"},
                  {"plugin/frameName", "s_optical_frame"},
                  {"plugin/distortionK1", "0.1"},
                  {"plugin/autoDistortion", "true"},
                  {"plugin/Cx", "99.5"},
                  {"plugin/Cy", "49.5"},
                  {"always_on", "true"},
                  {"topic", ""}});
    EXPECT_EQ(ported.newFrame, "s_optical_frame");
}

TEST_F(SensorPorting, DepthCutoffsMoveBetweenThePluginAndTheSensor) {
    const std::string camera = "<camera><clip><near>0.1</near><far>20</far></clip></camera>";
    port("depth",
         camera + rosPluginXmlOf(
                      "openni_kinect",
                      "<pointCloudCutoff>0.5</pointCloudCutoff><pointCloudCutoffMax>4</pointCloudCutoffMax>"),
         "harmonic");
    expectValues({{"@type", "rgbd_camera"},
                  {"camera/depth_camera/clip/near", "0.5"},
                  {"camera/depth_camera/clip/far", "4"}});
    port("rgbd_camera", camera, "classic-ros1");
    expectValues(
        {{"@type", "depth"}, {"plugin/pointCloudCutoff", "0.1"}, {"plugin/pointCloudCutoffMax", "20"}});
}

TEST_F(SensorPorting, ATriggeredCameraStaysTriggered) {
    port("camera", "<camera/>" + rosPluginXmlOf("triggered_camera"), "harmonic");
    expectValues({{"camera/triggered", "true"}});
    port("camera", "<camera><triggered>true</triggered></camera>", "classic-ros1");
    expectValues({{"plugin/@filename", "libgazebo_ros_triggered_camera.so"}, {"camera/triggered", ""}});
    portAgain("classic-ros2", Porting::Migration);
    expectValues({{"plugin/triggered", "true"}});
}

TEST_F(SensorPorting, AnImageFormatThatGazeboSimLacksIsReplaced) {
    for (const auto& [old, now] :
         {std::pair{"B8G8R8", "R8G8B8"}, {"L8", "L8"}, {"BAYER_RGGB8", "BAYER_RGGB8"}}) {
        port("camera",
             fmt::format("<camera><image><format>{}</format></image></camera>{}", old,
                         rosPluginXmlOf("camera")),
             "harmonic");
        expectValues({{"camera/image/format", now}});
    }
}

TEST_F(SensorPorting, AVelodynesRangeAndNoiseMoveIntoTheLidar) {
    port("ray",
         rays(16) + rosPluginXmlOf("velodyne_laser",
                                   "<topicName>cloud</topicName><min_range>0.9</min_range>"
                                   "<max_range>130</max_range><gaussianNoise>0.01</gaussianNoise>"),
         "harmonic");
    expectValues({{"@type", "gpu_lidar"},
                  {"lidar/range/min", "0.9"},
                  {"lidar/range/max", "30"},
                  {"lidar/noise/type", "gaussian"},
                  {"lidar/noise/stddev", "0.01"},
                  {"topic", "cloud/scan"}});
    EXPECT_EQ(namesOf(ported.topics).at("points"), "/cloud");
}

TEST_F(SensorPorting, ABackwardsScanIsTurnedRoundAndARangeBecomesAScan) {
    port("ray", rays(1, 1, -0.5) + rosPluginXmlOf("range", "<topicName>sonar</topicName>"), "harmonic");
    expectValues({{"lidar/scan/horizontal/min_angle", "-0.5"}, {"lidar/scan/horizontal/max_angle", "1"}});
    expectNote("/sonar keeps its name but is now a sensor_msgs/LaserScan");
    expectNote("swapped");
}

TEST_F(SensorPorting, ALidarsPluginDependsOnItsRings) {
    port("gpu_lidar", rays(1), "classic-ros1");
    expectValues({{"@type", "gpu_ray"}, {"plugin/@filename", "libgazebo_ros_gpu_laser.so"}});
    portAgain("classic-ros2", Porting::Migration);
    expectValues(
        {{"plugin/output_type", "sensor_msgs/LaserScan"}, {"plugin/ros/remapping", "~/out:=s/scan"}});
    port("gpu_lidar", rays(16), "classic-ros1");
    expectValues({{"@type", "ray"}, {"plugin/@filename", "libgazebo_ros_velodyne_laser.so"}});
    expectNote("velodyne_gazebo_plugins");
}

TEST_F(SensorPorting, ASonarBecomesAFanThatFillsItsCone) {
    port("sonar", "<sonar><min>0</min><max>4</max><radius>4</radius></sonar>", "classic-ros1",
         Porting::Whole);
    expectValues({{"@type", "ray"},
                  {"plugin/@filename", "libgazebo_ros_range.so"},
                  {"plugin/fov", "1.5708"},
                  {"pose", "0 0 0 0 1.57079633 0"}});
    portAgain("harmonic", Porting::Whole);
    expectValues(
        {{"lidar/scan/vertical/samples", "5"}, {"lidar/range/min", "0.01"}, {"lidar/range/max", "4"}});
    EXPECT_NEAR(numberAt("lidar/scan/horizontal/min_angle"), -pi / 4, 1e-6);
}

TEST_F(SensorPorting, ImuNoiseIsWrittenForEachAxis) {
    port("imu", rosPluginXmlOf("imu_sensor", "<gaussianNoise>0.2</gaussianNoise>"), "harmonic");
    expectValues({{"imu/linear_acceleration/z/noise/stddev", "0.2"},
                  {"imu/angular_velocity/x/noise/@type", "gaussian"}});
    port("imu", "<imu><noise><type>gaussian</type><rate><stddev>0.3</stddev></rate></noise></imu>",
         "harmonic");
    expectValues({{"imu/angular_velocity/y/noise/stddev", "0.3"}, {"imu/noise/type", ""}});
    port("imu", "<update_rate>40</update_rate>", "classic-ros1");
    expectValues({{"plugin/updateRateHZ", "40"}, {"plugin/frameName", "l"}});
}

TEST_F(SensorPorting, HorizontalGpsNoiseIsInDegreesOnlyInGazeboSim) {
    // A degree of latitude is about 111 km.
    const std::string noise = "<position_sensing><horizontal><noise "
                              "type='gaussian'><stddev>{}</stddev></noise></horizontal></position_sensing>";
    port("gps", "<gps>" + replaceAll(noise, "{}", "1.11") + "</gps>" + rosPluginXmlOf("gps_sensor"),
         "harmonic");
    EXPECT_NEAR(numberAt("navsat/position_sensing/horizontal/noise/stddev"), 1e-5, 1e-7);
    port("navsat", "<navsat>" + replaceAll(noise, "{}", "1e-5") + "</navsat>", "classic-ros2");
    EXPECT_NEAR(numberAt("gps/position_sensing/horizontal/noise/stddev"), 1.11, 0.01);
    portAgain("classic-ros1", Porting::Migration);
    expectNote("has no ROS plugin");
}

TEST_F(SensorPorting, AMulticameraBecomesOneSensorForEachCamera) {
    const std::string cameras = "<pose>1 0 0 0 0 0</pose><camera name='left'>" + lens +
                                "</camera><camera name='right'><pose>0 -0.1 0 0 0 0</pose>" + lens +
                                "</camera>";
    port("multicamera", cameras + rosPluginXmlOf("multicamera", "<cameraName>st</cameraName>"), "harmonic");
    ASSERT_EQ(ported.sensors.size(), 2);
    expectValues(
        {{"@name", "s_left"}, {"@type", "camera"}, {"topic", "st/left/image_raw"}, {"pose", "1 0 0 0 0 0"}});
    expectValues({{"@name", "s_right"},
                  {"topic", "st/right/image_raw"},
                  {"pose", "1 -0.1 0 0 0 0"},
                  {"camera/pose", ""}},
                 1);
    portAgain("classic-ros1", Porting::Whole);
    expectValues({{"plugin/hackBaseline", "0.1"}});
    portAgain("classic-ros2", Porting::Migration);
    expectNote("one baseline");
}

TEST_F(SensorPorting, CamerasThatATargetLacksGetTheNearest) {
    port("wideanglecamera",
         "<camera><horizontal_fov>3.1</horizontal_fov><lens><type>equidistant</type></lens></camera>",
         "fortress");
    expectValues({{"@type", "camera"}, {"camera/horizontal_fov", "2.618"}, {"camera/lens/type", ""}});
    port("camera", "<camera/>" + rosPluginXmlOf("thermal_camera"), "harmonic");
    expectValues({{"@type", "thermal_camera"}, {"camera/image/format", "L8"}, {"plugin/resolution", "1.25"}});
}

TEST_F(SensorPorting, ASnippetStatesItsPoseInItsLinkAndDropsForeignPlugins) {
    readModel("<frame name='f'><pose>1 0 0 0 0 0</pose></frame><link name='l'><sensor name='s' type='camera'>"
              "<pose relative_to='f'>0 2 0 0 0 0</pose><camera><pose>0 0 3 0 0 0</pose></camera>" +
              rosPluginXmlOf("mine") + "</sensor></link>");
    portAgain("harmonic", Porting::Snippet);
    expectValues({{"pose", "1 2 3 0 0 0"},
                  {"pose/@relative_to", ""},
                  {"camera/pose", ""},
                  {"camera/image/width", "320"},
                  {"plugin/@name", ""}});
    expectNote("cannot load the plugin 'libgazebo_ros_mine.so'");
    EXPECT_EQ(ported.lost.size(), 1);
}

TEST_F(SensorPorting, AForceTorqueSensorNeedsAJointAndGetsAModelPlugin) {
    readModel(
        "<link name='l'><sensor name='loose' type='force_torque'/></link><joint name='j' type='revolute'>"
        "<parent>world</parent><child>l</child><sensor name='s' "
        "type='force_torque'><topic>ft</topic></sensor></joint>");
    EXPECT_THAT(whyNotWritable(sensorNamed("loose")), testing::HasSubstr("in a joint"));
    EXPECT_EQ(whyNotWritable(sensorNamed("s")), "");
    portAgain("classic-ros1", Porting::Whole);
    EXPECT_EQ(ported.modelPlugins.at(0).childText("jointName"), "j");
    EXPECT_EQ(namesOf(ported.topics), (TopicNames{{"wrench", "/ft"}}));
}

} // namespace
} // namespace rigsight
