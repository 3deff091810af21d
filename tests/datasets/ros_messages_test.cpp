// The ROS messages of each kind of reading, and the frames, odometry and joint states that go with them.

#include "core/base/bytes.h"
#include "core/base/units.h"
#include "core/datasets/recording/plan.h"
#include "core/datasets/writers/ros_messages.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

std::string gaussianNoiseOf(double deviation) {
    return fmt::format("<noise type='gaussian'><stddev>{}</stddev></noise>", deviation);
}

/// Matches a covariance matrix that has those values on its diagonal, and zeros elsewhere.
auto hasDiagonal(const std::vector<double>& values) {
    std::vector<double> matrix(values.size() * values.size());
    for (size_t i = 0; i < values.size(); ++i)
        matrix[i * values.size() + i] = values[i];
    return testing::ResultOf([](const Json& json) { return json.get<std::vector<double>>(); },
                             Pointwise(DoubleNear(1e-12), matrix));
}

class RecordedMessages : public testing::Test {
protected:
    /// Captures the first instant of a frame, and returns its sensors' messages by topic.
    std::map<std::string, Json> capture(const std::string& content, const std::string& project = "",
                                        std::vector<ConfigChange> changes = {}, uint64_t frame = 0) {
        changes.insert(changes.end(), {{"record/formats", "mcap"}, {"record/frames", "9"}});
        Diagnostics problems;
        plan.emplace(openWithProject(scratch_, content, project), changes, problems);
        FrameFiles files(92);
        std::vector<Instant> instants;
        plan->writeFrame(frame, files, scratch_ / "out", problems,
                         [&](const Instant& each) { instants.push_back(each); });
        instant = instants.at(0);
        std::map<std::string, Json> messages;
        for (const SensorSample& sample : instant.sensorSamples)
            forEachMessageOf(plan->setup(), instant.stamp, sample,
                             [&](const RosMessage& message) { messages[message.topic] = message.fields; });
        return messages;
    }

    std::optional<RecordingPlan> plan;
    Instant instant;
    const std::string cube = prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), glowing("1 0 0"), 4);

private:
    Scratch scratch_;
};

TEST_F(RecordedMessages, NoiseBecomesVarianceOnItsOwnAxis) {
    const auto messages = capture(rig(fmt::format(
        "<sensor name='i' type='imu'><imu><angular_velocity><y>{0}</y></angular_velocity>"
        "<linear_acceleration><z>{1}</z></linear_acceleration></imu></sensor>"
        "<sensor name='m' type='magnetometer'><magnetometer><x>{0}</x><z>{1}</z></magnetometer></sensor>"
        "<sensor name='p' type='air_pressure'><air_pressure><pressure>{1}</pressure></air_pressure></sensor>"
        "<sensor name='g' type='navsat'/>",
        gaussianNoiseOf(0.5), gaussianNoiseOf(3))));
    EXPECT_THAT(messages.at("/i/imu")["angular_velocity_covariance"], hasDiagonal({0, 0.25, 0}));
    EXPECT_THAT(messages.at("/i/imu")["linear_acceleration_covariance"], hasDiagonal({0, 0, 9}));
    EXPECT_THAT(messages.at("/m/magnetometer")["magnetic_field_covariance"], hasDiagonal({0.25, 0, 9}));
    EXPECT_EQ(messages.at("/p/air_pressure")["variance"], 9);
    EXPECT_EQ(messages.at("/g/navsat")["position_covariance_type"], 0) << "unknown";
    EXPECT_EQ(messages.at("/g/navsat")["status"], Json({{"status", 0}, {"service", 1}}));
}

TEST_F(RecordedMessages, ALidarGivesItsMiddleRingAndACloudWithRingNumbers) {
    const auto messages =
        capture(wallAt(4) + rig(R"(<sensor name='l' type='gpu_lidar'><update_rate>5</update_rate>
        <lidar><scan><horizontal><samples>2</samples><min_angle>0</min_angle><max_angle>0.5</max_angle></horizontal>
        <vertical><samples>3</samples><min_angle>-0.4</min_angle><max_angle>0.4</max_angle></vertical></scan>
        <range><min>0.1</min><max>20</max></range></lidar></sensor>)"));
    const Json& scan = messages.at("/l/scan");
    EXPECT_THAT(scan["ranges"].get<std::vector<double>>(),
                Pointwise(DoubleNear(1e-4), {4.0, 4 / std::cos(0.5)}));
    EXPECT_EQ(scan["scan_time"], 0.2);
    EXPECT_EQ(scan["intensities"].size(), 2U);

    const Json& cloud = messages.at("/l/points");
    EXPECT_EQ(cloud["point_step"], 20);
    EXPECT_EQ(cloud["row_step"], 40);
    EXPECT_EQ(cloud["fields"][4], Json({{"name", "ring"}, {"offset", 16}, {"datatype", 4}, {"count", 1}}));
    ByteReader top(bytesOf(cloud["data"].get_binary()).substr(80));
    for (const double expected : {4.0, 0.0, 4 * std::tan(0.4), 0.0})
        EXPECT_NEAR(top.get<float>(), expected, 1e-4);
    EXPECT_EQ(top.get<uint16_t>(), 2);
}

TEST_F(RecordedMessages, ACloudsColourIsPackedAsBlueGreenRed) {
    const Json cloud =
        capture(cube + rig(sensorXml("c", "rgbd_camera", "", "<topic>c</topic>"))).at("/c/points");
    EXPECT_EQ(cloud["fields"][3]["name"], "rgb");
    EXPECT_EQ(bytesOf(cloud["data"].get_binary()).substr((40 * 100 + 50) * 16 + 12, 3),
              std::string("\0\0\xFF", 3));
}

TEST_F(RecordedMessages, OnlyEightBitImagesAreCompressed) {
    const auto messages = capture(cube + rig(sensorXml("c", "camera") + sensorXml("d", "depth_camera")), "",
                                  {{"record/images", "jpeg"}});
    EXPECT_EQ(messages.at("/c/image/compressed")["format"], "rgb8; jpeg compressed bgr8");
    EXPECT_FALSE(messages.contains("/c/image"));
    EXPECT_EQ(messages.at("/d/depth")["encoding"], "32FC1");
    EXPECT_EQ(messages.at("/d/depth")["step"], 400);
}

TEST_F(RecordedMessages, ALabelMapWidensForAClassAbove255) {
    for (const auto& [label, encoding, pixel] : std::vector<std::tuple<int, std::string, std::string>>{
             {255, "rgb8", std::string("\1\0\xFF", 3)}, {256, "rgb16", std::string("\1\0\0\0\0\1", 6)}}) {
        const Json map = capture(prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", label) +
                                 rig(sensorXml("s", "segmentation_camera",
                                               "<segmentation_type>panoptic</segmentation_type>")))
                             .at("/s/labels");
        EXPECT_EQ(map["encoding"], encoding);
        EXPECT_EQ(bytesOf(map["data"].get_binary()).substr((40 * 100 + 50) * pixel.size(), pixel.size()),
                  pixel);
    }
}

TEST_F(RecordedMessages, AnObjectWithLabelZeroIsBackgroundInALabelMap) {
    const std::string zero =
        "<plugin filename='gz-sim-label-system' name='gz::sim::systems::Label'><label>0</label></plugin>";
    const std::string camera =
        sensorXml("s", "segmentation_camera", "<segmentation_type>panoptic</segmentation_type>");
    const Json map = capture(wallAt(2, zero) + rig(camera)).at("/s/labels");
    EXPECT_EQ(std::ranges::count(map["data"].get_binary(), 0), 100 * 80 * 3);
}

TEST_F(RecordedMessages, DetectionsGoBesideTheCameraInfo) {
    for (const auto& [info, prefix] : std::map<std::string, std::string>{{"/a/camera_info", "/a/"},
                                                                         {"/a/left_camera_info", "/a/left_"},
                                                                         {"/a/left_info", "/a/left_"},
                                                                         {"/a/calibration", "/a/"}})
        EXPECT_EQ(cameraTopicPrefix({.topics = {{"info", info}}}, ""), prefix);
    EXPECT_EQ(cameraTopicPrefix({.space = "/pair"}, "left eye_"), "/pair/left_eye/");
}

TEST_F(RecordedMessages, SensorsWhoseNamesCollideGetTheirOwnTopicsAndFrames) {
    const auto messages =
        capture(rig(sensorXml("a b", "camera") + sensorXml("a-b", "camera", "", "<pose>0 1 0 0 0 0</pose>")));
    const std::string first = messages.at("/a_b/image")["header"]["frame_id"];
    const std::string second = messages.at("/a_b_2/image")["header"]["frame_id"];
    ASSERT_NE(first, second);
    const std::vector<FrameTransform>& fixed = plan->setup().fixedTransforms;
    const FrameTransform& mount =
        fixed.at(std::ranges::find(fixed, second, &FrameTransform::child) - fixed.begin());
    EXPECT_EQ(mount.parent, "link");
    EXPECT_TRUE(mount.parentFromChild.isApprox(poseAt({0, 1, 0}, {-pi / 2, 0, -pi / 2})));
}

TEST_F(RecordedMessages, JointsAndOdometryHaveTheirVelocitiesInTheirOwnFrames) {
    capture(
        "<model name='bot'><link name='base'/><link name='head'><sensor name='i' type='imu'><update_rate>1"
        "</update_rate></sensor></link><joint name='j' "
        "type='continuous'><parent>base</parent><child>head</child>"
        "<axis><xyz>0 0 1</xyz></axis></joint></model>",
        "motion:\n- {model: bot, waypoints: [[0, 0, 0], [0, 20, 0]], speed: 2}\n"
        "- {joint: j, keyframes: [{time: 0, position: 0}, {time: 10, position: 2.5}]}\n",
        {}, 4);
    const Json joints = jointStatesMessage(instant.stamp, instant.joints.at(0)).fields;
    EXPECT_EQ(joints["header"]["stamp"]["sec"], 4);
    EXPECT_EQ(joints["name"], Json::array({"j"}));
    EXPECT_NEAR(joints["position"][0], 1, 1e-9);
    EXPECT_NEAR(joints["velocity"][0], 0.25, 1e-6);
    ASSERT_EQ(instant.transforms.size(), 2U);
    EXPECT_TRUE(instant.transforms[1].parentFromChild.isApprox(poseAt({0, 0, 0}, {0, 0, 1})));

    const Json odometry = odometryMessage(0, instant.odometry.at(0)).fields;
    EXPECT_EQ(odometry["child_frame_id"], "base");
    EXPECT_NEAR(odometry["pose"]["pose"]["position"]["y"], 8, 1e-6);
    EXPECT_NEAR(odometry["twist"]["twist"]["linear"]["x"], 2, 1e-6) << "the robot faces along its path";
    EXPECT_THAT(odometry["pose"]["covariance"], hasDiagonal({0, 0, 0, 0, 0, 0}));
}

TEST_F(RecordedMessages, ADriveHasAHugeVarianceInWhatItDoesNotMeasure) {
    const DriveOdometry drive{"/odom",      "odom",       "base",   Pose::Identity(),
                              Vec3::Zero(), Vec3::Zero(), {1, 2, 3}};
    EXPECT_THAT(odometryMessage(0, drive).fields["twist"]["covariance"],
                hasDiagonal({1, 2, 1e12, 1e12, 1e12, 3}));
}

} // namespace
} // namespace rigsight
