#include "core/base/bytes.h"
#include "core/base/files/compression.h"
#include "core/base/random/rng.h"
#include "core/datasets/readers/playback.h"
#include "core/datasets/readers/ros_images.h"
#include "core/ros/bags/bag.h"
#include "tests/support/datasets.h"

#include <bzlib.h>
#include <lz4frame.h>

namespace rigsight {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

TEST(RosMessages, HaveThePublishedChecksums) {
    for (const auto& [type, sum] : std::map<std::string, std::string>{
             {"sensor_msgs/Image", "060021388200f6f0f447d0fcd9c64743"},
             {"sensor_msgs/CompressedImage", "8f7a12909da2c9d3332d540a0977563f"},
             {"sensor_msgs/CameraInfo", "c9a58c1b0b154e0e6da7578cb991d214"},
             {"sensor_msgs/PointCloud2", "1158d486dd51d683ce2f1be655c3c181"},
             {"sensor_msgs/LaserScan", "90c7ef2dc6895d81024acba2ac42f369"},
             {"sensor_msgs/Imu", "6a62c6daae103f4ff57a132d6f95cec2"},
             {"sensor_msgs/NavSatFix", "2d3a8cd499b9b4a0249fb98fd05cfa48"},
             {"sensor_msgs/FluidPressure", "804dc5cea1c5306d6a2eb80b9833befe"},
             {"sensor_msgs/MagneticField", "2f3b0b43eed0c9501de0fa3ff89a45aa"},
             {"sensor_msgs/JointState", "3066dcd76a6cfaef579bd0f34173e9fd"},
             {"geometry_msgs/TwistWithCovarianceStamped", "8927a1a12fb2607ceea095b2dc440a96"},
             {"geometry_msgs/PoseStamped", "d3812c3cbc69362b77dc0b19b345f8f5"},
             {"std_msgs/Float64MultiArray", "4b7d974086d4060e7db4613a7e6c3ba4"},
             {"nav_msgs/Odometry", "cd5e73d190d741a2f92e81eda573aca7"},
             {"tf2_msgs/TFMessage", "94810edda583a504dfda3829e70d7eec"}})
        EXPECT_EQ(MessageType::known(type, Ros::Noetic).md5(), sum) << type;
}

// As the rosbags package computes them from Jazzy's definitions.
TEST(RosMessages, HaveRos2sTypeHashes) {
    for (const auto& [type, hash] : std::map<std::string, std::string>{
             {"std_msgs/Empty", "20b625256f32d5dbc0d04fee44f43c41e51c70d3502f84b4a08e7a9c26a96312"},
             {"sensor_msgs/Range", "b42b62562e93cbfe9d42b82fe5994dfa3d63d7d5c90a317981703f7388adff3a"},
             {"sensor_msgs/CameraInfo", "b3dfd68ff46c9d56c80fd3bd4ed22c7a4ddce8c8348f2f59c299e73118e7e275"},
             {"sensor_msgs/PointCloud2", "9198cabf7da3796ae6fe19c4cb3bdd3525492988c70522628af5daa124bae2b5"},
             {"tf2_msgs/TFMessage", "e369d0f05a23ae52508854b66f6aa0437f3449d652e8cbf22d5abe85d020f087"}})
        EXPECT_EQ(MessageType::known(type, Ros::Jazzy).typeHash(), "RIHS01_" + hash) << type;
}

TEST(RosMessages, AreAlignedInCdrAndPackedInRos1) {
    const Json header{{"seq", 7}, {"stamp", {{"sec", 1}, {"nanosec", 2}}}, {"frame_id", "cam"}};
    EXPECT_EQ(MessageType::known("std_msgs/Header", Ros::Jazzy).encode(header),
              "\0\1\0\0\1\0\0\0\2\0\0\0\4\0\0\0cam\0"s);
    EXPECT_EQ(MessageType::known("std_msgs/Header", Ros::Noetic).encode(header),
              "\7\0\0\0\1\0\0\0\2\0\0\0\3\0\0\0cam"s);
    const MessageType own("p/T", "# a comment\nuint8 ON = 1\nbool a true\nfloat64[<=3] b\nstring<=9 c\n",
                          Ros::Jazzy);
    const std::string bytes =
        "\0\1\0\0"s + "\1\0\0\0"s + "\1\0\0\0"s + "\0\0\0\0\0\0\0\x40"s + "\2\0\0\0x\0"s;
    EXPECT_EQ(own.decode(bytes), Json({{"a", 1}, {"b", {2.0}}, {"c", "x"}}));
    EXPECT_EQ(failureOf([&] { own.decode(bytes.substr(0, 15)); }).code, "dataset-damaged");
    EXPECT_EQ(failureOf([] { MessageType("p/T", "T inner", Ros::Noetic).decode(""); }).code,
              "dataset-damaged");
}

TEST(RosMessages, ImagesHonourEncodingStepAndByteOrder) {
    const auto picture = [](const std::string& encoding, int step, std::vector<uint8_t> data, int big = 0) {
        return imageOfMessage({{"encoding", encoding},
                               {"width", 1},
                               {"height", 2},
                               {"step", step},
                               {"is_bigendian", big},
                               {"data", Json::binary(std::move(data))}});
    };
    EXPECT_EQ(picture("bgr8", 4, {1, 2, 3, 0, 4, 5, 6, 0}).as<Rgb8>()[1], (Rgb8{6, 5, 4}));
    EXPECT_EQ(picture("16UC1", 2, {0, 0, 1, 2}, 1).as<uint16_t>()[1], 258);
    EXPECT_EQ(failureOf([&] { picture("rgb8", 3, {1, 2, 3}); }).code, "dataset-damaged");
}

TEST(Compression, UnpacksEachMethodAndRefusesDamage) {
    const std::string plain = std::string(300'000, 'a') + "end";
    std::string lz4(LZ4F_compressFrameBound(plain.size(), nullptr), '\0');
    lz4.resize(LZ4F_compressFrame(lz4.data(), lz4.size(), plain.data(), plain.size(), nullptr));
    std::string bz2(1000, '\0');
    unsigned size = bz2.size();
    ASSERT_EQ(BZ2_bzBuffToBuffCompress(bz2.data(), &size, std::string(plain).data(), plain.size(), 9, 0, 0),
              BZ_OK);
    for (const auto& entry : std::map<std::string, std::string>{
             {"lz4", lz4}, {"bz2", bz2.substr(0, size)}, {"zstd", packZstd(plain)}}) {
        EXPECT_TRUE(unpack(entry.first, entry.second, plain.size()) == plain) << entry.first;
        EXPECT_TRUE(unpack(entry.first, entry.second) == plain) << entry.first;
        EXPECT_EQ(failureOf([&] {
                      unpack(entry.first, entry.second.substr(0, entry.second.size() - 9), plain.size());
                  }).code,
                  "dataset-damaged");
        EXPECT_EQ(failureOf([&] { unpack(entry.first, entry.second, 10); }).code, "dataset-damaged");
    }
}

/// A rig drives at 1 m/s towards a cube whose face starts 3 m ahead.
class Bags : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        const std::string sensors =
            sensorXml("c", "rgbd", "",
                      "<update_rate>10</update_rate><topic>front</topic><pose>0 0 0.1 0 0 0</pose>") +
            "<sensor name='i' type='imu'><update_rate>100</update_rate></sensor><sensor name='l' "
            "type='gpu_lidar'><update_rate>4</update_rate><lidar><scan><horizontal>"
            "<samples>3</samples><min_angle>-1</min_angle><max_angle>1</max_angle></horizontal></"
            "scan><range><min>0.1</min><max>20</max></range></lidar></sensor>";
        recordInto(scratch,
                   openWithProject(scratch,
                                   prop("cube", "3.5 0 0 0 0 0", boxOf("1 1 1"), "", 4) + rig(sensors),
                                   "motion:\n- {model: rig, waypoints: [[0, 0, 0], [2, 0, 0]], speed: "
                                   "1}\nrecord: {seconds: 1.05}"),
                   {{"record/formats", GetParam()}});
    }
    static const BagIndex::Channel& channel(const Bag& bag, const std::string& topic) {
        return bag.channels().at(std::ranges::find(bag.channels(), topic, &BagIndex::Channel::topic) -
                                 bag.channels().begin());
    }

    Scratch scratch;
    fs::path file = scratch / (GetParam() == "mcap" ? "out/mcap/mcap_0.mcap" : "out/rosbag/recording.bag");
    Diagnostics problems;
};

TEST_P(Bags, EachSensorFiresAtItsOwnRateFromOneSnapshot) {
    const Bag bag({file}, problems);
    std::map<std::string, size_t> counts;
    for (const BagIndex::Channel& each : bag.channels())
        counts[each.topic] = each.entries.size();
    EXPECT_EQ(counts, (std::map<std::string, size_t>{{"/front/image", 11},
                                                     {"/front/depth_image", 11},
                                                     {"/front/camera_info", 11},
                                                     {"/front/points", 11},
                                                     {"/front/detections", 11},
                                                     {"/i/imu", 105},
                                                     {"/l/scan", 5},
                                                     {"/l/points", 5},
                                                     {"/odom", 105},
                                                     {"/tf", 105},
                                                     {"/tf_static", 1}}));
    const Json scan = bag.read(channel(bag, "/l/scan"), 2);
    EXPECT_EQ(scan["header"]["stamp"], Json({{"sec", 0}, {"nanosec", 500'000'000}}));
    EXPECT_NEAR(scan["ranges"][1], 2.5, 1e-5);
    EXPECT_EQ(scan["angle_increment"], 1);
    const Json depth = bag.read(channel(bag, "/front/depth_image"), 5);
    EXPECT_NEAR(imageOfMessage(depth).as<float>().at(50, 40), 2.5, 1e-5);
    EXPECT_EQ(bag.read(channel(bag, "/tf"), 50)["transforms"][0]["transform"]["translation"]["x"], 0.5);
    const Json mount = bag.read(channel(bag, "/tf_static"), 0)["transforms"][0];
    EXPECT_EQ(mount["child_frame_id"], depth["header"]["frame_id"]);
    EXPECT_EQ(mount["transform"], Json({{"translation", {{"x", 0}, {"y", 0}, {"z", 0.1}}},
                                        {"rotation", {{"x", -0.5}, {"y", 0.5}, {"z", -0.5}, {"w", 0.5}}}}));
    EXPECT_TRUE(problems.empty());
}

TEST_P(Bags, PlayWithTheirDetectionsAndClassNames) {
    const PlayedStreams streams = openDataset(file, problems);
    ASSERT_EQ(streams.size(), 2);
    const PlayedFrame last = streams[0]->frame(10);
    EXPECT_EQ(last.time, 1.0);
    EXPECT_NEAR(last.calibration.value().fx, 100, 1e-6);
    ASSERT_EQ(last.view.boxes.size(), 1);
    EXPECT_EQ(last.view.boxes[0].className, "cube");
    EXPECT_TRUE(last.view.boxes[0].pixels.isApprox(Eigen::AlignedBox2d(Vec2(25, 20), Vec2(75, 70))));
}

TEST_P(Bags, OneThatIsCutShortPlaysAsFarAsItGoesAndDamageNeverCrashes) {
    const std::string whole = readFile(file);
    const fs::path copy = scratch.write(file.filename(), whole.substr(0, whole.size() * 6 / 10));
    const PlayedStreams streams = openDataset(copy, problems);
    EXPECT_THAT(textsOf(problems), ElementsAre(testing::HasSubstr("[dataset-cut-short]")));
    EXPECT_THAT(streams.at(0)->size(), testing::AllOf(testing::Gt(2), testing::Lt(11)));
    EXPECT_EQ(streams[0]->frame(2).view.boxes.size(), 1);

    Rng rng(1);
    int refused = 0;
    for (int round = 0; round < 60; ++round) {
        std::string damaged = whole;
        for (int i = 0; i < 6; ++i)
            damaged[round % 2 == 0 ? rng.below(4600) : damaged.size() - 1 - rng.below(9000)] =
                static_cast<char>(rng.bits());
        try {
            for (const auto& stream : openDataset(scratch.write(file.filename(), damaged), problems))
                shownFrame(stream->frame(0), {.rectifies = true});
        } catch (const Failure&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Both, Bags, testing::Values("mcap", "rosbag"),
                         [](const auto& each) { return each.param; });

} // namespace
} // namespace rigsight
