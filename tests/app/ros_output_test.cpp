// Bridges, launch files, bags and calibrations agree with each other, and suit what reads them.

#include "core/ros/bags/bag.h"
#include "tests/support/verbs.h"
#include "tests/support/worlds.h"

#include <regex>

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class RosOutput : public VerbTest {
protected:
    void write(const std::string& inLink, const std::string& inModel = "") const {
        scratch.write("m.sdf", "<sdf version='1.9'><model name='rig'><link name='base'>" + inLink +
                                   "</link>" + inModel + "</model></sdf>");
    }

    /// The first message on each topic.
    std::map<std::string, Json> recorded(std::vector<std::string> options = {}) {
        fs::remove_all(scratch / "bag");
        options.insert(options.begin(),
                       {"record", "m.sdf", "--seconds", "0.05", "--format", "mcap", "--out", "bag"});
        run(options);
        Diagnostics problems;
        const Bag bag(bagFilesAt(scratch / "bag/mcap"), problems);
        std::map<std::string, Json> messages;
        for (const BagIndex::Channel& channel : bag.channels())
            messages[channel.topic] = bag.read(channel, 0);
        return messages;
    }

    std::string exported(const std::string& target, const std::string& file,
                         const std::string& more = "--force") {
        run({"export", "m.sdf", "--target", target, "--out", target, more});
        return scratch.read(target + "/" + file);
    }

    static std::vector<std::string> matchesIn(const std::string& text, const std::string& pattern) {
        const std::regex expression(pattern);
        return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1),
                std::sregex_token_iterator()};
    }

    const std::string pair =
        sensorXml("left", "camera") + sensorXml("right", "camera", "", "<pose>0 -0.12 0 0 0 0</pose>");
};

TEST_F(RosOutput, TheBagHasEveryTopicOfTheBridgeAndOfRviz) {
    write(sensorXml("front", "camera", "", "<topic>front-cam/image</topic>") +
          sensorXml("heat", "thermal_camera") + sensorXml("masks", "segmentation_camera") +
          "<sensor name='a' type='imu'><topic>3dm_imu</topic></sensor>"
          "<sensor name='gps' type='navsat'/><sensor name='beam' type='gpu_lidar'/>");
    const auto bag = recorded();
    const auto bridged =
        matchesIn(exported("fortress", "bridge.yaml"), R"re(- (?:ros_)?topic_name: "(?!/clock)(.*)")re");
    EXPECT_THAT(bridged,
                testing::IsSupersetOf({"/front_cam/image", "/s3dm_imu", "/gps/navsat", "/beam/points"}));
    for (const std::string& topic : bridged)
        EXPECT_TRUE(bag.contains(topic)) << topic;
    EXPECT_THAT(exported("classic-ros1", "sensors.rviz"),
                AllOf(HasSubstr("\"/front_cam/image\""), HasSubstr("\"/heat/image\"")));
    EXPECT_THAT(runRigsight(scratch, {"check", "m.sdf"}).err, HasSubstr("[topic-name-invalid]"));
}

TEST_F(RosOutput, BothEyesHaveTheLeftFrameAndTheBaselineIsInP) {
    write(pair);
    auto bag = recorded();
    for (const char* topic : {"/left/image", "/right/image", "/right/camera_info"})
        EXPECT_EQ(bag[topic]["header"]["frame_id"], "left_optical_frame") << topic;
    EXPECT_NEAR(bag["/right/camera_info"]["p"][3], -100 * 0.12, 1e-6);
    EXPECT_THAT(exported("classic-ros1", "right.sdf"),
                AllOf(HasSubstr("<frameName>left_optical_frame<"), HasSubstr("<hackBaseline>0.12<")));
}

TEST_F(RosOutput, RangeHasAVarianceOnlyAfterHumble) {
    write("<sensor name='s' type='sonar'><sonar><max>4</max></sonar></sensor>");
    EXPECT_FALSE(recorded({"--target", "fortress"}).at("/s/range").contains("variance"));
    EXPECT_TRUE(recorded({"--target", "harmonic"}).at("/s/range").contains("variance"));
}

TEST_F(RosOutput, CovariancesAreInSquareMetresAndFollowTheDrive) {
    write(
        "<sensor name='g' type='navsat'><navsat><position_sensing><horizontal><noise type='gaussian'><stddev>"
        "1.79662e-05</stddev></noise></horizontal></position_sensing></navsat></sensor>",
        "<plugin name='d' "
        "filename='libgazebo_ros_planar_move.so'><covariance_yaw>0.5</covariance_yaw></plugin>");
    auto bag = recorded();
    EXPECT_NEAR(bag["/g/navsat"]["position_covariance"][0], 4, 1e-4); // 2 m of latitude
    EXPECT_EQ(bag["/odom"]["pose"]["covariance"][35], 0.5);
}

TEST_F(RosOutput, TheLaunchFileJoinsEveryFrameToTheFixedOne) {
    const std::string head =
        "<link name='head'><pose>0 0 1 0 0 0</pose>" + sensorXml("eye", "depth_camera") +
        "</link><joint name='pan' type='revolute'><pose>0.5 0 0 0 0 0</pose><parent>base</parent>"
        "<child>head</child><axis><xyz>0 0 1</xyz></axis></joint>";
    write("", head);
    const std::string launch = exported("harmonic", "bridge.launch.py");
    EXPECT_THAT(matchesIn(launch, R"re(frame-id", "(\w+)")re"),
                testing::ElementsAre("base", "head", "head", "eye_optical_frame"));
    EXPECT_THAT(launch, HasSubstr(R"(("camera_info", "/eye/camera_info"))"));
    EXPECT_THAT(scratch.read("harmonic/sensors.rviz"), HasSubstr("Fixed Frame: \"base\""));

    write("", head + "<plugin name='gz::sim::systems::JointStatePublisher' "
                     "filename='gz-sim-joint-state-publisher-system'><topic>js</topic></plugin>");
    EXPECT_THAT(exported("harmonic", "bridge.launch.py"),
                AllOf(HasSubstr("robot_state_publisher"), HasSubstr(R"(("joint_states", "/js"))")));
    // Half a turn about an axis 0.5 m ahead of the head leaves the head 1 m ahead.
    const Document robot = openToRender(scratch / "harmonic/robot_description.xml");
    const auto own = std::ranges::find(robot.world().links, "head", &Link::name);
    const Placement turned = place(robot.world(), {.jointPositions = {{"rig::pan", pi}}});
    EXPECT_TRUE(turned.worldFromLink.at(own - robot.world().links.begin())
                    .translation()
                    .isApprox(Vec3(1, 0, 1), 1e-6));
}

TEST_F(RosOutput, AMeshThatTheTargetCannotLoadIsFoundAndConverted) {
    scratch.write(
        "t.ply",
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n2 1 -1\n2 -1 -1\n2 0 1\n3 0 1 "
        "2\n");
    write("<visual name='v'><geometry><mesh><uri>t.ply</uri></mesh></geometry></visual>" +
          sensorXml("s", "depth_camera"));
    EXPECT_THAT(runRigsight(scratch, {"check", "m.sdf"}).err, HasSubstr("[mesh-format-unsupported]"));
    EXPECT_THAT(exported("harmonic", "model.sdf", "--whole"), HasSubstr("assets/t.ply.obj"));
    EXPECT_NEAR(
        imageOf<float>(measure(openToRender(scratch / "harmonic/model.sdf"), "s"), "depth").at(50, 40), 2,
        1e-5);
    EXPECT_THAT(runRigsight(scratch, {"check", "harmonic/model.sdf"}).err, Not(HasSubstr("mesh-format")));
}

TEST_F(RosOutput, KalibrGetsTopicsAndOverlapsAndArucoRectifiedImages) {
    write("<sensor name='pair' type='multicamera'><camera name='left'/><camera name='right'><pose>0 -0.1 0 0 "
          "0 0</pose></camera></sensor>" +
          sensorXml("bent", "camera", "<distortion><k1>0.1</k1></distortion>"));
    run({"export", "m.sdf", "--sensor", "pair", "--calibration", "kalibr", "--out", "k"});
    EXPECT_THAT(scratch.read("k/pair_kalibr.yaml"),
                AllOf(HasSubstr("rostopic: \"/pair/left/image\"\n  cam_overlaps: [1]"),
                      HasSubstr("rostopic: \"/pair/right/image\"\n  cam_overlaps: [0]")));
    run({"export", "m.sdf", "--sensor", "bent", "--aruco", "--target", "harmonic", "--out", "a"});
    EXPECT_THAT(scratch.read("a/aruco.launch.xml"),
                AllOf(HasSubstr("rectify_node"), HasSubstr(R"(from="/image" to="/bent/image_rect")"),
                      HasSubstr(R"("image_is_rectified" value="true")")));
}

} // namespace
} // namespace rigsight
