#include "core/ros/bags/bag.h"
#include "tests/support/ros_peer.h"
#include "tests/widgets/window_fixture.h"
#include "widgets/panels/topics/publishing.h"

namespace rigsight {
namespace {

/// A suite of its own, and so a process: the peer's private network would cut later tests off from theirs.
class WindowPublishing : public Window {};

TEST_F(WindowPublishing, TheSwitchPublishesEditsAndShowsWhereCommandsTakeTheRobot) {
    RosPeer peer;
    const auto& topics = find<QTreeWidget>("topics");
    const auto peersOn = [&](const QString& topic) {
        const auto rows = topics.findItems(topic, Qt::MatchExactly);
        return rows.isEmpty() ? QString() : rows.front()->text(4);
    };
    EXPECT_EQ(topics.topLevelItemCount(), 0);
    find<QAction>("publish").trigger();
    ASSERT_TRUE(eventually([&] { return topics.isVisible() && peersOn("/cam/image") == "0 subscribers"; }));
    const auto images = peer.subscribe("/cam/image", "sensor_msgs/Image");
    EXPECT_TRUE(eventually([&] { return peersOn("/cam/image") == "1 subscriber"; }));
    select(Entity::Kind::Sensor, "rig::link::cam");
    enter("camera/image/width", "120");
    RosPeer::await(*images, [](const Json& image) { return image["width"] == 120; });

    const auto twists = peer.advertise("/cmd_vel", "geometry_msgs/Twist");
    twists->send({{"linear", {{"x", -1}}}});
    EXPECT_TRUE(eventually([&] { return redColumns() < 40; }));
    find<QAction>("publish").trigger();
    EXPECT_TRUE(eventually([&] { return !images->isWanted() && redColumns() >= 50; }));
}

TEST_F(WindowPublishing, ABagIsPublishedUntilTheSwitchIsTurnedOff) {
    RosPeer peer;
    const Json text{{"data", "hello"}};
    writeRosbag1(scratch / "a.bag", [&](const auto& take) {
        take({"/chatter", "std_msgs/String", 1,
              MessageType::known("std_msgs/String", Ros::Noetic).encode(text)});
    });
    find<Publishing>("publishing").publishBag(QString::fromStdString(scratch / "a.bag"));
    const auto chatter = peer.subscribe("/chatter", "std_msgs/String");
    EXPECT_EQ(RosPeer::await(*chatter), text);
    find<QAction>("publish").trigger();
    EXPECT_TRUE(eventually([&] { return !chatter->isWanted(); }));
}

} // namespace
} // namespace rigsight
