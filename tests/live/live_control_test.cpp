// Controlling a live world from the window and from other nodes, and replaying a ROS 1 bag. Each test has a
// network namespace of its own.

#include "core/live/topics/bag_publisher.h"
#include "core/live/topics/live_publisher.h"
#include "core/ros/bags/bag.h"
#include "core/ros/messages/message_parts.h"
#include "tests/support/ros_peer.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class LiveControl : public testing::Test {
protected:
    /// Publishes a robot that has a triggered camera, and a head on the joint `j`.
    void showRobot(LivePublisher& publisher) const {
        const Document document = openToRender(scratch.write(
            "w.sdf", worldOf("<model name='bot'><link name='base'/><link name='head'>" +
                             sensorXml("s", "camera", "<triggered>true</triggered>", "<topic>eye</topic>") +
                             "</link><joint name='j' "
                             "type='continuous'><parent>base</parent><child>head</child></joint></model>")));
        publisher.show(document.snapshot().world, document.assets());
        ASSERT_TRUE(comesTrue([&] { return publisher.isSettled(); }));
    }

    Scratch scratch;
    RosPeer peer;
};

TEST_F(LiveControl, AJointIsSetByTheWindowOrByATopicAndItsStateIsPublished) {
    LivePublisher publisher(peer.network);
    showRobot(publisher);
    const auto states = peer.subscribe("/joint_states", "sensor_msgs/JointState");
    const auto awaitPosition = [&](double position) {
        return RosPeer::await(*states,
                              [&](const Json& message) { return message["position"][0] == position; });
    };
    publisher.setJoint("bot::j", 0.5);
    EXPECT_EQ(awaitPosition(0.5)["name"], Json::array({"j"}));
    const auto commands = peer.advertise("/joint_commands", "sensor_msgs/JointState");
    commands->send({{"name", {"j"}}, {"position", {-2}}});
    awaitPosition(-2);
    EXPECT_EQ(publisher.commandedState().jointPositions.at("bot::j"), -2);
    publisher.setJoint("bot::j", std::nullopt);
    EXPECT_TRUE(publisher.commandedState().jointPositions.empty());
}

TEST_F(LiveControl, TheWindowTriggersACameraAndAStampedTwistIsFollowed) {
    LivePublisher publisher(peer.network);
    showRobot(publisher);
    const auto images = peer.subscribe("/eye", "sensor_msgs/Image");
    publisher.trigger();
    EXPECT_EQ(RosPeer::await(*images)["width"], 100);

    const auto twists = peer.advertise("/cmd_vel", "geometry_msgs/TwistStamped");
    const auto odometry = peer.subscribe("/odom", "nav_msgs/Odometry");
    const Json moved = RosPeer::await(*odometry, [&](const Json& message) {
        twists->send({{"twist", {{"linear", {{"x", 3}}}}}});
        return message["pose"]["pose"]["position"]["x"] > 0.01;
    });
    EXPECT_NEAR(moved["twist"]["twist"]["linear"]["x"], 3, 1e-3);
}

TEST_F(LiveControl, ARos1BagIsConvertedAndWhatCannotBeSentIsReported) {
    const std::string scan = MessageType::known("sensor_msgs/LaserScan", Ros::Noetic)
                                 .encode({{"header", headerOf(5, "/laser", 77)}, {"ranges", {2.5}}});
    writeRosbag1(scratch / "rosbag/run.bag", [&](const auto& take) {
        take({"/scan", "sensor_msgs/LaserScan", 1, scan});
        take({"/scan", "std_msgs/Bool", 2, "\1"});
        take({"/cut", "sensor_msgs/LaserScan", 3, "short"});
    });
    BagPublisher publisher(scratch.folder(), peer.network, {.loops = true, .target = findTarget("harmonic")});
    const Json received = RosPeer::await(*peer.subscribe("/scan", "sensor_msgs/LaserScan"));
    EXPECT_EQ(received["header"]["frame_id"], "laser");
    EXPECT_EQ(received["ranges"], Json::array({2.5}));
    EXPECT_FALSE(publisher.isFinished());
    EXPECT_EQ(publisher.traffic().at(0).topic, "/clock");

    Diagnostics problems;
    EXPECT_TRUE(comesTrue([&] {
        problems.add(publisher.takeProblems());
        return problems.size() == 2;
    }));
    EXPECT_THAT(textsOf(problems),
                ElementsAre(HasSubstr("[topic-collision]"), HasSubstr("on /cut is not published")));
    EXPECT_EQ(failureOf([&] { BagPublisher(scratch / "absent", peer.network, {}); }).code, "format-unknown");
}

} // namespace
} // namespace rigsight
