// Reading `<sensor>` elements, the model plugins that act as sensors, and the topics that files give them.

#include "core/io/stated_topics.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class SensorElements : public WorldFileTest {
protected:
    void readSensor(const std::string& type, const std::string& content = "") {
        readModel(fmt::format("<link name='l'><sensor name='s' type='{}'>{}</sensor></link>", type, content));
    }
    double number(const std::string& key) const {
        return std::get<double>(world.sensors.at(0).settings.at(key));
    }
};

TEST_F(SensorElements, ACountIsTruncatedAsGazeboDoes) {
    readSensor("camera", "<camera><image><width>64.9</width></image></camera>");
    expectProblems({{"2: note", "value-truncated", "read it as 64"}});
    EXPECT_EQ(number("camera/image/width"), 64);
}

TEST_F(SensorElements, TheSharedImuNoiseOfOldFilesGoesToEachAxis) {
    const std::string noise = "<rate><stddev>0.1</stddev></rate><accel><bias_mean>-0.2</bias_mean></accel>";
    readSensor("imu", "<imu><noise><type>gaussian</type>" + noise + "</noise></imu>");
    for (const char axis : {'x', 'y', 'z'}) {
        EXPECT_EQ(number(fmt::format("imu/angular_velocity/{}/noise/stddev", axis)), 0.1);
        EXPECT_EQ(number(fmt::format("imu/linear_acceleration/{}/noise/bias_mean", axis)), -0.2);
    }
    readSensor("imu", "<imu><noise><type>none</type>" + noise + "</noise></imu>");
    EXPECT_TRUE(world.sensors[0].settings.empty());
}

TEST_F(SensorElements, ProblemsNameTheirCause) {
    const std::vector<std::tuple<std::string, std::string, ExpectedProblem>> cases{
        {"", "", {"2: error", "value-invalid", "has no type"}},
        {"camra", "", {"2: note", "sensor-no-preview", "did you mean 'camera'"}},
        {"camera",
         "<camera><image><format>CMYK</format></image></camera>",
         {"2: warning", "value-invalid", "default is used"}},
        {"imu", "<extra><gain>0,5</gain></extra>", {"2: error", "value-invalid", "decimal comma"}},
        {"imu",
         rosPluginXmlOf("imu_sensor", "<gaussianNoise>0,5</gaussianNoise>"),
         {"2: error", "value-invalid", "decimal comma"}},
        {"imu",
         "<rigsight:new xmlns:rigsight='urn:rigsight:2'/>",
         {"2: warning", "version-unknown", "<rigsight:new>"}},
        {"camera",
         "<camera>" + own("lens", "<shine>1</shine>") + "</camera>",
         {"2: warning", "param-unknown", "rigsight:lens/shine"}}};
    for (const auto& [type, content, problem] : cases) {
        readSensor(type, content);
        expectProblems({problem});
    }
    readSensor("imu", pluginXmlOf("libunknown.so", "<list>1,2</list>"));
    expectProblems({});
}

TEST_F(SensorElements, APluginCanMakeACameraTriggered) {
    readSensor("camera", rosPluginXmlOf("triggered_camera"));
    EXPECT_TRUE(sensorNamed("s").isTriggered());
    readSensor("camera", rosPluginXmlOf("camera", "<triggered>true</triggered>"));
    EXPECT_TRUE(sensorNamed("s").isTriggered());
    readSensor("camera", rosPluginXmlOf("camera"));
    EXPECT_FALSE(sensorNamed("s").isTriggered());
}

TEST_F(SensorElements, PosePluginsBecomeSensorsWithNamesOfTheirOwn) {
    readModel(
        "<link name='a'><pose>1 0 0 0 0 0</pose><sensor name='node' type='imu'/></link><link name='b'/>" +
        rosPluginXmlOf("p3d", "<bodyName>b</bodyName>") + systemXmlOf("OdometryPublisher") + "\n" +
        rosPluginXmlOf("p3d", "<body_name>c</body_name>"));
    expectProblems({{"3: warning", "frame-unknown", "no link 'c'"}});
    ASSERT_EQ(world.sensors.size(), 3);
    EXPECT_EQ(world.sensors[1].id, "m::b::node_2");
    EXPECT_TRUE(world.sensors[1].isPlugin());
    EXPECT_EQ(world.sensors[2].id, "m::a::odometry");
    EXPECT_TRUE(isAtPose(world.sensors[2].linkFromMount, {-1, 0, 0, 0, 0, 0})) << "it gives the model's pose";
}

TEST_F(SensorElements, HectorsImuBecomesASensorWithItsRateNoiseAndNames) {
    readModel("<link name='a'/><link name='b'/>" +
              pluginXmlOf("libhector_gazebo_ros_imu.so",
                          "<bodyName>b</bodyName><updateRate>50</updateRate><topicName>raw</"
                          "topicName><frameId>/imu_link</frameId>"
                          "<accelGaussianNoise>0.1 0.2 "
                          "0.3</accelGaussianNoise><rateGaussianNoise>0.4</rateGaussianNoise>"));
    const Sensor& imu = sensorNamed("node");
    EXPECT_EQ(std::pair(imu.link, imu.tree), std::pair(1, none));
    EXPECT_EQ(number("update_rate"), 50);
    EXPECT_EQ(number("imu/linear_acceleration/y/noise/stddev"), 0.2);
    EXPECT_EQ(number("imu/angular_velocity/z/noise/stddev"), 0.4);
    EXPECT_EQ(rosNamesOf(world, imu), (TopicNames{{"imu", "/raw"}}));
    EXPECT_EQ(statedFrameOf(world, imu), "imu_link");
}

TEST_F(SensorElements, NoiseDensitiesAreScaledByTheRootOfTheRate) {
    readModel(
        "<link name='a'/>" +
        pluginXmlOf("libuuv_gazebo_ros_imu_plugin.so",
                    "<link_name>a</link_name><sensor_topic>imu</sensor_topic><update_rate>100</update_rate>"
                    "<gyroscope_noise_density>0.002</gyroscope_noise_density>"));
    EXPECT_DOUBLE_EQ(number("imu/angular_velocity/x/noise/stddev"), 0.02);
    EXPECT_DOUBLE_EQ(number("imu/linear_acceleration/z/noise/bias_stddev"), 0.196);
}

TEST_F(SensorElements, HectorsGpsNoiseStaysInMetres) {
    readModel("<link name='a'/>" +
              pluginXmlOf("libhector_gazebo_ros_gps.so", "<gaussianNoise>1 2 3</gaussianNoise>"));
    EXPECT_NEAR(number("navsat/position_sensing/horizontal/noise/stddev"), 2, 1e-4);
    EXPECT_EQ(number("navsat/position_sensing/vertical/noise/stddev"), 3);
}

TEST_F(SensorElements, ASensorWithNoTopicGetsRosNamesFromItsOwnName) {
    readSensor("camera");
    EXPECT_EQ(rosNamesOf(world, sensorNamed("s")),
              (TopicNames{{"image", "/s/image"}, {"info", "/s/camera_info"}}));
    readSensor("camera", "<topic>front/rgb</topic>");
    EXPECT_EQ(rosNamesOf(world, sensorNamed("s")),
              (TopicNames{{"image", "/front/rgb"}, {"info", "/front/camera_info"}}));
}

TEST_F(SensorElements, TheRobotIsTheDrivenModelOrElseTheOneWithMostJoints) {
    const std::string link = "<link name='l'><sensor name='s' type='imu'/></link>";
    const std::string models =
        "<model name='pole'>" + link + "</model><model name='arm'>" + link +
        "<joint name='j' type='continuous'><parent>world</parent><child>l</child></joint></model>";
    readInWorld(models);
    EXPECT_EQ(robotOf(world), 1);
    readInWorld(models + "<model name='cart'>" + systemXmlOf("DiffDrive") + "</model>");
    EXPECT_EQ(robotOf(world), 2);
    readInWorld("<model name='rock'/>");
    EXPECT_EQ(robotOf(world), none);
}

} // namespace
} // namespace rigsight
