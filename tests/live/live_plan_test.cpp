// What is prepared for live topics, and the detection messages and traffic table, all without a network.

#include "core/datasets/recording/annotated_images.h"
#include "core/live/topics/detection_messages.h"
#include "core/live/topics/live_plan.h"
#include "core/live/topics/topic_registry.h"
#include "core/model/world.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

class LiveMessages : public testing::Test {
protected:
    LivePlan planOf(const std::string& content, const std::string& project = "",
                    const std::vector<std::string>& ids = {}) {
        const Document document = openWithProject(scratch, content, project);
        return {document.snapshot().world, document.assets(), ids, *findTarget("harmonic"), problems};
    }

    /// The detection messages of the plan's first sensor, by topic.
    static std::map<std::string, Json> detectionsOf(const LivePlan& plan) {
        const RecordedSensor& recorded = plan.setup.sensors.at(0);
        Frame frame(plan.world, *plan.assets, {}, {.measure = {.annotations = true}});
        SensorSample sample{&recorded, 0, Pose::Identity(), frame.measure(*recorded.sensor)};
        sample.annotatedImages = annotatedImagesOf(*frame.scene(), "", sample.measurement, {});
        std::map<std::string, Json> messages;
        forEachDetectionMessage(plan, *frame.scene(), 3 * stampsPerSecond, sample,
                                [&](const RosMessage& message) { messages[message.topic] = message.fields; });
        return messages;
    }

    Scratch scratch;
    Diagnostics problems;
};

TEST_F(LiveMessages, OnlyTheChosenSensorsArePlanned) {
    const std::string sensors =
        rig(sensorXml("c", "camera", "", "<update_rate>12</update_rate>") + "<sensor name='i' type='imu'/>");
    const LivePlan all = planOf(sensors);
    ASSERT_EQ(all.setup.sensors.size(), 2U);
    EXPECT_EQ(all.setup.sensors[1].rate, 12) << "a sensor with no rate follows the camera";
    EXPECT_FALSE(all.seeksMarkers);
    const LivePlan one = planOf(sensors, "", {"rig::link::i"});
    ASSERT_EQ(one.setup.sensors.size(), 1U);
    EXPECT_EQ(one.setup.sensors[0].rate, 30);
}

TEST_F(LiveMessages, ADetectorThatCannotBeLoadedIsOnlyAWarning) {
    scratch.write("net.onnx", "not a network");
    const LivePlan plan = planOf(rig(sensorXml("c", "camera")), "detect: {model: {file: net.onnx}}\n");
    EXPECT_FALSE(plan.detectors);
    EXPECT_THAT(textsOf(problems), ElementsAre(HasSubstr("warning: no detector runs: ")));
}

TEST_F(LiveMessages, ThereIsAnOverlayOnlyIfSomethingCouldBeDrawnOnIt) {
    const std::string camera = rig(sensorXml("c", "camera"));
    EXPECT_THAT(detectionsOf(planOf(wallAt(2) + camera)), IsEmpty());
    const auto labelled = detectionsOf(planOf(prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", 3) + camera));
    ASSERT_THAT(labelled, ElementsAre(Key("/c/overlay")));
    const Json& overlay = labelled.at("/c/overlay");
    EXPECT_EQ(overlay["header"]["stamp"]["sec"], 3);
    EXPECT_EQ(overlay["encoding"], "rgb8");
    EXPECT_EQ(overlay["height"], 80);
    EXPECT_EQ(overlay["step"], 300);
    EXPECT_EQ(overlay["data"].get_binary().size(), 300U * 80);

    const auto seeking = detectionsOf(planOf(wallAt(2) + camera, "detect: {markers: true}\n"));
    ASSERT_THAT(seeking, ElementsAre(Key("/c/markers"), Key("/c/overlay")));
    EXPECT_EQ(seeking.at("/c/markers")["markers"], Json::array());
}

TEST_F(LiveMessages, AHotSpotIsPublishedWithItsBox) {
    const auto messages = detectionsOf(planOf(prop("body", "2.5 0 0 0 0 0", boxOf("1 1 1"), heated(310), 3) +
                                                  rig(sensorXml("t", "thermal_camera")),
                                              "detect: {hot_spots: true}\n"));
    const Json& detections = messages.at("/t/hot_spots_detections")["detections"];
    ASSERT_EQ(detections.size(), 1U);
    EXPECT_EQ(detections[0]["bbox"]["center"]["position"], Json({{"x", 50}, {"y", 40}}));
    EXPECT_EQ(detections[0]["bbox"]["size_x"], 50);
}

TEST(LiveTraffic, TheTableChoosesItsUnitsAndDashesIdleTopics) {
    const TextTable table = tableOf({{"/image", "sensor_msgs/Image", false, 1, 30, 1e6},
                                     {"/cmd_vel", "geometry_msgs/Twist", true, 2, 2.5, 999'900},
                                     {"/imu", "sensor_msgs/Imu", false, 0, 0, 0}});
    const std::string dash = cellOf(NAN, 0);
    EXPECT_THAT(
        table.rows,
        ElementsAre(
            ElementsAre("/image", "sensor_msgs/msg/Image", "30.0 Hz", "1.0 MB/s", "1 subscriber"),
            ElementsAre("/cmd_vel", "geometry_msgs/msg/Twist", "2.5 Hz", "999.9 kB/s", "2 publishers"),
            ElementsAre("/imu", "sensor_msgs/msg/Imu", dash, dash, "0 subscribers")));
}

TEST(LiveTraffic, SubscribersRunTheTargetsReleaseOrElseTheSourcedOne) {
    const Variable humble("ROS_DISTRO", "humble");
    EXPECT_EQ(subscribersRelease(findTarget("harmonic"), Ros::Humble), Ros::Jazzy);
    EXPECT_EQ(subscribersRelease(nullptr, Ros::Jazzy), Ros::Humble);
    const Variable noetic("ROS_DISTRO", "noetic");
    EXPECT_EQ(subscribersRelease(nullptr, Ros::Jazzy), Ros::Jazzy);
}

} // namespace
} // namespace rigsight
