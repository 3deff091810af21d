// The launch files, the bridge's configuration and RViz's configuration that are exported with a model.

#include "core/base/text.h"
#include "core/ros/launch_files.h"
#include "core/ros/ros_files.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The text with each run of white space as one space.
std::string onOneLine(const std::string& text) {
    const std::vector<std::string_view> words = splitWords(text);
    return join({words.begin(), words.end()}, " ");
}

std::vector<Topic> depthCameraTopics(const std::string& cloudName, bool hasStoredName = false) {
    return {{.role = "depth", .name = "/cam/depth/image"},
            {.role = "info", .name = "/cam/info"},
            {.role = "points",
             .name = cloudName,
             .type = "sensor_msgs/PointCloud2",
             .gzName = "/cam/points",
             .frame = "optical",
             .hasStoredName = hasStoredName}};
}

const Target& ros1Target() {
    return *std::ranges::find(targets(), Generation::Ros1, &Target::generation);
}

TEST(OpticalFrameCloud, TakesTheRosNameAndLeavesGazebosCloudItsOwn) {
    struct Case {
        std::string name;
        bool isStored;
        std::string raw, computed;
    };
    for (const Case& each : std::vector<Case>{{"/cloud", false, "/cam/points", "/cloud"},
                                              {"/cam/points", false, "/cam/points", "/cam/optical_points"},
                                              {"/cam/points", true, "/cam/gazebo_points", "/cam/points"}}) {
        const std::vector<Topic> topics = withOpticalFrameCloud(depthCameraTopics(each.name, each.isStored));
        ASSERT_EQ(topics.size(), 4U);
        EXPECT_EQ(topics[2].name, each.raw);
        EXPECT_EQ(topics[3].name, each.computed);
        EXPECT_EQ(topics[3].gzName, "");
        EXPECT_EQ(topics[3].frame, "optical");
    }
}

TEST(OpticalFrameCloud, IsNotAddedForALidarOrForGazeboClassic) {
    std::vector<Topic> topics = depthCameraTopics("/cloud");
    EXPECT_EQ(withOpticalFrameCloud({topics[2]}).size(), 1U);
    topics[2].gzName.clear();
    EXPECT_EQ(withOpticalFrameCloud(topics).size(), 3U);
}

TEST(BridgeConfiguration, ListsEachBridgedTopicOnceAndThenTheClock) {
    const Topic scan{"scan", "/scan", "sensor_msgs/LaserScan", "/scan", "LaserScan"};
    const Topic command{"command", "/cmd_vel", "geometry_msgs/Twist", "/model/cmd", "Twist", "", true};
    EXPECT_EQ(bridgeYaml({scan, {.name = "/unbridged"}, command, scan}, *findTarget("harmonic")),
              R"(- ros_topic_name: "/cmd_vel"
  gz_topic_name: "/model/cmd"
  ros_type_name: geometry_msgs/msg/Twist
  gz_type_name: gz.msgs.Twist
  direction: ROS_TO_GZ
- topic_name: "/scan"
  ros_type_name: sensor_msgs/msg/LaserScan
  gz_type_name: gz.msgs.LaserScan
  direction: GZ_TO_ROS
- topic_name: "/clock"
  ros_type_name: rosgraph_msgs/msg/Clock
  gz_type_name: gz.msgs.Clock
  direction: GZ_TO_ROS
)");
    EXPECT_THAT(bridgeYaml({}, *findTarget("fortress")), HasSubstr("ignition.msgs.Clock"));
    EXPECT_EQ(rosTypeOf(command, *findTarget("ionic")), "geometry_msgs/msg/TwistStamped");
    EXPECT_EQ(rosTypeOf(scan, ros1Target()), "sensor_msgs/LaserScan");
}

TEST(RvizConfiguration, ShowsWhatEachReleaseHasADisplayFor) {
    std::vector<Topic> topics = withOpticalFrameCloud(depthCameraTopics("/cloud"));
    topics.insert(topics.end(), {{.name = "/image", .type = "sensor_msgs/Image"},
                                 {.name = "/force", .type = "geometry_msgs/WrenchStamped"},
                                 {.name = "/odom", .type = "nav_msgs/Odometry"},
                                 {.name = "/goal", .type = "nav_msgs/Odometry", .incoming = true},
                                 {.name = "/imu", .type = "sensor_msgs/Imu"}});
    EXPECT_THAT(
        onOneLine(rvizConfig(topics, "base", *findTarget("harmonic"))),
        AllOf(HasSubstr(R"(Fixed Frame: "base")"), HasSubstr(R"(rviz_default_plugins/Wrench Name: "/force")"),
              HasSubstr(R"(Style: Points Size (Pixels): 3 Topic: Value: "/cloud" Reliability Policy: Best)"),
              HasSubstr(R"(Keep: 1 Covariance: Value: false Topic: Value: "/odom")"),
              HasSubstr("Durability Policy: Transient Local"), Not(HasSubstr("/cam/points")),
              Not(HasSubstr("/goal")), Not(HasSubstr("/imu"))));
    EXPECT_THAT(onOneLine(rvizConfig(topics, "base", ros1Target())),
                AllOf(HasSubstr("Class: rviz/WrenchStamped"), HasSubstr(R"(Image Topic: "/image")"),
                      HasSubstr(R"(true Topic: "/force")"), HasSubstr("Robot Description: robot_description"),
                      Not(HasSubstr("rviz_common"))));
}

TEST(LaunchFiles, StartTheBridgeAndANodeForEachComputedCloud) {
    EXPECT_THAT(
        onOneLine(launchFile("b.yaml", withOpticalFrameCloud(depthCameraTopics("/cloud")), {})),
        AllOf(HasSubstr(R"(parameters=[{"config_file": os.path.join(here, "b.yaml")}])"),
              HasSubstr(R"(executable="point_cloud_xyz_node", name="cloud_1")"),
              HasSubstr(R"(remappings=[ ("image_rect", "/cam/depth/image"), ("camera_info", "/cam/info"), )"
                        R"(("/cam/depth/camera_info", "/cam/info"), ("points", "/cloud"), ])"),
              Not(HasSubstr("cloud_2")), Not(HasSubstr("state_publisher"))));
}

TEST(LaunchFiles, StaticFramesReplaceTheStatePublishersTransforms) {
    const TfPlan plan{.frames = {{"base", "eye", poseAt({1, 2, 3}, {0.1, 0.2, 0.3})}},
                      .description = "<robot/>"};
    EXPECT_THAT(
        onOneLine(launchFile("", {}, plan)),
        AllOf(HasSubstr(
                  R"(name="frame_1", arguments=[ "--x", "1", "--y", "2", "--z", "3", "--roll", "0.1", )"
                  R"("--pitch", "0.2", "--yaw", "0.3", "--frame-id", "base", "--child-frame-id", "eye", ])"),
              HasSubstr(R"(("/tf", "~/tf"), ("/tf_static", "~/tf_static"))"),
              HasSubstr("description = file.read()"), Not(HasSubstr("ros_gz_bridge"))));
}

TEST(LaunchFiles, JointStatesAreRemappedAndMadeUpOnlyIfNeeded) {
    for (const bool needed : {false, true}) {
        const TfPlan plan{
            .description = "<robot/>", .jointStates = "/arm/joints", .needsJointStates = needed};
        const std::string python = launchFile("", {}, plan);
        const std::string xml = ros1LaunchFile(plan);
        EXPECT_THAT(python, HasSubstr(R"(("joint_states", "/arm/joints"))"));
        EXPECT_THAT(xml, AllOf(HasSubstr(R"(<remap from="joint_states" to="/arm/joints")"),
                               HasSubstr(R"(textfile="$(dirname)/robot_description.xml")")));
        EXPECT_EQ(python.find("joint_state_publisher") != std::string::npos, needed);
        EXPECT_EQ(xml.find("joint_state_publisher") != std::string::npos, needed);
    }
}

} // namespace
} // namespace rigsight
