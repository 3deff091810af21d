// Looking up the TF transforms of a bag: chains, interpolation, and faulty trees.

#include "core/base/units.h"
#include "core/ros/bags/transform_log.h"
#include "core/ros/messages/message_parts.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Key;

class RecordedTransforms : public testing::Test {
protected:
    void add(int seconds, const std::string& parent, const std::string& child, const Json& transform) {
        transforms_.push_back({{"header", headerOf(seconds * stampsPerSecond, parent)},
                               {"child_frame_id", child},
                               {"transform", transform}});
    }

    std::map<std::string, Pose> treeAt(double seconds, const std::string& member) const {
        const std::string bytes =
            MessageType::known("tf2_msgs/TFMessage", Ros::Noetic).encode({{"transforms", transforms_}});
        writeRosbag1(scratch_ / "tf.bag",
                     [&](const auto& take) { take({"/tf", "tf2_msgs/TFMessage", 1, bytes}); });
        Diagnostics problems;
        return TransformLog(std::make_shared<const Bag>(std::vector{scratch_ / "tf.bag"}, problems))
            .treeAt(std::llround(seconds * 1e9), member);
    }

private:
    Scratch scratch_;
    Json transforms_ = Json::array();
};

TEST_F(RecordedTransforms, AChainIsComposedFromItsRootAndOtherTreesAreLeftOut) {
    add(0, "/map", "/base", rosPoseOf(poseAt({1, 0, 0}, {0, 0, pi / 2})));
    add(0, "base", "camera", rosPoseOf(poseAt({2, 0, 3})));
    add(0, "elsewhere", "other", rosPoseOf(Pose::Identity()));
    const auto tree = treeAt(5, "camera");
    ASSERT_THAT(tree, ElementsAre(Key("base"), Key("camera"), Key("map")));
    EXPECT_TRUE(tree.at("camera").isApprox(poseAt({1, 2, 3}, {0, 0, pi / 2}), 1e-8));
    EXPECT_TRUE(tree.at("map").isApprox(Pose::Identity()));
    EXPECT_EQ(treeAt(5, "map").size(), 3U);
    EXPECT_THAT(treeAt(5, "unknown"), IsEmpty());
}

TEST_F(RecordedTransforms, PosesAreInterpolatedBetweenSamplesAndHeldOutsideThem) {
    add(6, "map", "base", rosPoseOf(poseAt({9, 0, 0}, {0, 0, 1})));
    add(2, "map", "base", rosPoseOf(poseAt({1, 0, 0}, {0, 0, 0.2})));
    for (const auto& [seconds, x, yaw] :
         std::vector<std::array<double, 3>>{{0, 1, 0.2}, {2, 1, 0.2}, {3, 3, 0.4}, {6, 9, 1}, {60, 9, 1}})
        EXPECT_TRUE(treeAt(seconds, "base").at("base").isApprox(poseAt({x, 0, 0}, {0, 0, yaw}), 1e-8))
            << seconds;
}

TEST_F(RecordedTransforms, TheFirstParentWinsAndInvalidSamplesAreSkipped) {
    add(1, "map", "base", {{"translation", {{"x", 1}}}, {"rotation", {{"w", 2}}}});
    add(2, "odom", "base", rosPoseOf(poseAt({7, 0, 0})));
    add(3, "map", "base", {{"translation", {{"x", NAN}}}, {"rotation", {{"w", 1}}}});
    add(4, "map", "unset", Json::object()); // its quaternion is zero
    const auto tree = treeAt(3, "base");
    ASSERT_THAT(tree, ElementsAre(Key("base"), Key("map")));
    EXPECT_TRUE(tree.at("base").isApprox(poseAt({1, 0, 0})));
}

TEST_F(RecordedTransforms, ALoopIsNoTree) {
    add(0, "a", "b", rosPoseOf(Pose::Identity()));
    add(0, "b", "a", rosPoseOf(Pose::Identity()));
    EXPECT_THAT(treeAt(0, "a"), IsEmpty());
}

} // namespace
} // namespace rigsight
