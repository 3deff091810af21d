// The topics and frame_ids that each release of Gazebo gives to sensors and plugins.

#include "core/gazebo/frame_ids.h"
#include "core/gazebo/topics.h"
#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class GazeboTopics : public WorldFileTest {
protected:
    std::vector<Topic> topicsOfSensor(const std::string& type, const std::string& content,
                                      const std::string& target = "harmonic") {
        readInWorld(rig(fmt::format("<sensor name='s' type='{}'>{}</sensor>", type, content)));
        return topicsOf(world, sensorNamed("s"), *findTarget(target));
    }
    static std::vector<Topic> topicsOfXml(const std::string& xml) {
        const Element plugin = parsedElement(xml);
        return topicsOfPlugin(plugin, *pluginTypeOf(plugin, Generation::Ros1), "bot");
    }
};

TEST_F(GazeboTopics, NamesAreMadeAbsolute) {
    EXPECT_EQ(absoluteTopic("a//b/"), "/a/b");
    EXPECT_EQ(absoluteTopic("/"), "");
}

TEST_F(GazeboTopics, ASensorWithNoTopicIsNamedByItsPlaceInTheWorld) {
    const std::string path = "/world/test/model/rig/link/link/sensor/s";
    for (const auto& [type, ending] : {std::pair{"imu", "/imu"},
                                       {"camera", "/image"},
                                       {"depth_camera", "/depth_image"},
                                       {"gpu_lidar", "/scan"},
                                       {"rgbd_camera", "/image"},
                                       {"contact", "/contact"}})
        EXPECT_EQ(topicsOfSensor(type, "").at(0).gzName, path + ending);
    EXPECT_TRUE(topicsOfSensor("ray", "").empty()) << "Gazebo Sim has no CPU lidar";
}

TEST_F(GazeboTopics, ACamerasInfoIsBesideItsImageUnlessItIsNamed) {
    const std::vector<Topic> topics = topicsOfSensor("camera", "<topic>my eye/image</topic>");
    EXPECT_EQ(namesOf(topics), (TopicNames{{"image", "/my_eye/image"}, {"info", "/my_eye/camera_info"}}));
    EXPECT_EQ(topics[0].type + " " + topics[0].gzType, "sensor_msgs/Image Image");
    EXPECT_EQ(topics[0].frame, "rig/link/s");

    const std::vector<Topic> triggered =
        topicsOfSensor("camera", "<topic>a</topic><camera><camera_info_topic>k</"
                                 "camera_info_topic><triggered>true</triggered></camera>");
    EXPECT_EQ(namesOf(triggered), (TopicNames{{"image", "/a"}, {"info", "/k"}, {"trigger", "/a/trigger"}}));
    EXPECT_TRUE(triggered.back().incoming);
    EXPECT_EQ(triggered.back().type, "std_msgs/Bool");
}

TEST_F(GazeboTopics, BoxesHaveTheirOwnTypeAndIgnoreTheFrameId) {
    const std::vector<Topic> topics = topicsOfSensor(
        "boundingbox_camera", "<gz_frame_id>f</gz_frame_id><camera><box_type>3d</box_type></camera>");
    EXPECT_EQ(topics.at(0).type, "vision_msgs/Detection3DArray");
    EXPECT_EQ(topics[0].frame, "rig/link/s");
    EXPECT_EQ(topics.back().frame, "f");
    EXPECT_EQ(defaultRosNamesOf(world, sensorNamed("s")).at("solid_boxes"), "/s/detections_3d");
}

TEST_F(GazeboTopics, EachReleaseReadsItsOwnFrameTag) {
    const std::string tags =
        "<ignition_frame_id>ign</ignition_frame_id><gz_frame_id>gz</gz_frame_id><frame_id>new</frame_id>";
    const Element imu = parsedElement("<sensor>" + tags + "</sensor>");
    const Element camera = parsedElement(
        "<sensor>" + tags + "<camera><optical_frame_id>optical</optical_frame_id></camera></sensor>");
    const std::vector<std::array<std::string, 4>> cases{
        {"fortress", "ign", "optical", "camera/optical_frame_id ignition_frame_id"},
        {"harmonic", "gz", "optical", "camera/optical_frame_id gz_frame_id"},
        {"ionic", "new", "optical", "camera/optical_frame_id frame_id"},
        {"jetty", "new", "new", "frame_id"},
        {"classic-ros1", "", "", ""}};
    for (const auto& [name, ofImu, ofCamera, paths] : cases) {
        EXPECT_EQ(frameIdOf(imu, *findTarget(name)), ofImu) << name;
        EXPECT_EQ(frameIdOf(camera, *findTarget(name)), ofCamera) << name;
        EXPECT_EQ(join(frameIdPathsFor(camera, *findTarget(name)), " "), paths) << name;
    }
    const Element classic = parsedElement("<sensor>" + tags + pluginXmlOf("libother.so") +
                                          rosPluginXmlOf("laser", "<frameName>p</frameName>") + "</sensor>");
    EXPECT_EQ(anyFrameIdOf(classic), "p");
    EXPECT_EQ(frameIdPathsFor(classic, *findTarget("classic-ros1")),
              std::vector<std::string>{"plugin[2]/frameName"});
}

TEST_F(GazeboTopics, TheRos2CameraPluginPublishesWhatItsSensorHas) {
    const std::string plugin = rosPluginXmlOf("camera", "<ros/>");
    const std::vector<Topic> colour = topicsOfSensor("camera", plugin, "classic-ros2");
    EXPECT_EQ(namesOf(colour), (TopicNames{{"image", "/s/image_raw"}, {"info", "/s/camera_info"}}));
    EXPECT_EQ(colour[0].frame, "link");
    EXPECT_EQ(namesOf(topicsOfSensor("depth", plugin, "classic-ros2")).at("depth"), "/s/depth/image_raw");
    EXPECT_EQ(namesOf(topicsOfSensor("multicamera", "<camera name='a'/><camera name='b'/>" + plugin,
                                     "classic-ros2"))
                  .at("b/image"),
              "/s/b/image_raw");
    EXPECT_TRUE(topicsOfSensor("camera", plugin, "classic-ros1").empty());
}

TEST_F(GazeboTopics, TheRos1MulticameraKnowsOnlyLeftAndRight) {
    const std::string content = "<camera name='my_left'/><camera name='top'/><camera name='right_eye'/>" +
                                rosPluginXmlOf("multicamera", "<cameraName>st</cameraName>");
    EXPECT_EQ(namesOf(topicsOfSensor("multicamera", content, "classic-ros1")),
              (TopicNames{{"left/image", "/st/left/image_raw"},
                          {"left/info", "/st/left/camera_info"},
                          {"right/image", "/st/right/image_raw"},
                          {"right/info", "/st/right/camera_info"}}));
}

TEST_F(GazeboTopics, PluginsPublishWhatTheirSettingsAskFor) {
    EXPECT_EQ(topicsOfXml(rosPluginXmlOf("ray_sensor")).at(0).role, "points");
    EXPECT_EQ(
        topicsOfXml(rosPluginXmlOf("ray_sensor", "<output_type>sensor_msgs/Range</output_type>")).at(0).role,
        "range");
    EXPECT_EQ(topicsOfXml(rosPluginXmlOf("bumper")).at(0).type, "gazebo_msgs/ContactsState");
    EXPECT_EQ(topicsOfXml(rosPluginXmlOf("camera", "<robotNamespace/>")).at(0).name, "/bot/image_raw");
    EXPECT_EQ(namesOf(topicsOfXml(rosPluginXmlOf("diff_drive", "<ros/>"))),
              (TopicNames{{"command", "/cmd_vel"}}));

    const std::vector<Topic> drive = topicsOfXml(systemXmlOf("DiffDrive", "<frame_id>odom</frame_id>"));
    EXPECT_EQ(
        namesOf(drive),
        (TopicNames{{"command", "/model/bot/cmd_vel"}, {"odometry", "/model/bot/odometry"}, {"tf", "/tf"}}));
    EXPECT_EQ(drive.at(1).frame, "odom");
    EXPECT_EQ(drive.at(2).gzName, "/model/bot/tf");
}

TEST_F(GazeboTopics, StoredRosNamesApplyUntilTheTopicChanges) {
    topicsOfSensor("camera", "<topic>a/image</topic>");
    const Sensor& sensor = sensorNamed("s");
    const Target& target = *findTarget("harmonic");
    Element element = *sensor.element;
    const TopicNames names{{"image", "/a/image"}, {"info", "/elsewhere"}};
    storeRosNames(world, sensor, element, target, names, false);
    storeRosNames(world, sensor, element, target, names, false);
    ASSERT_EQ(element.childrenNamed(rosNamesTag).size(), 1);
    EXPECT_EQ(element.child(rosNamesTag)->findAttribute("image"), nullptr);
    EXPECT_EQ(namesOf(topicsOf(world, sensor, element, target)), names);

    putValue(element, pathOf("topic"), "b/image");
    EXPECT_EQ(namesOf(topicsOf(world, sensor, element, target)).at("info"), "/b/camera_info");
    storeRosNames(world, sensor, element, target, {{"image", "/b/image"}}, false);
    EXPECT_EQ(element.child(rosNamesTag), nullptr);
}

} // namespace
} // namespace rigsight
