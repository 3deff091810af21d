// The `mcap` and `rosbag` dataset formats, which record ROS 2 and ROS 1 bags.

#include "core/base/bytes.h"
#include "core/datasets/writers/ros_messages.h"
#include "core/datasets/writers/writers.h"
#include "core/model/ros_names.h"
#include "core/ros/bags/bag.h"

namespace rigsight {
namespace {

class BagWriter final : public DatasetWriter {
public:
    BagWriter(const DatasetSetup& setup, Ros ros) : setup_(setup), ros_(ros) {}

    void begin(FrameFiles& files) const override {
        ByteWriter part;
        if (!setup_.fixedTransforms.empty())
            put(part, 0, transformsMessage(fixedTransformsTopic, 0, setup_.fixedTransforms));
        files.keep("messages", std::move(part.bytes));
    }

    // Transforms are written first, so that a listener has them when the readings arrive.
    void add(const Instant& instant, FrameFiles& files) const override {
        ByteWriter part;
        if (!instant.transforms.empty())
            put(part, instant.stamp, transformsMessage("/tf", instant.stamp, instant.transforms));
        for (const DriveOdometry& odometry : instant.odometry)
            put(part, instant.stamp, odometryMessage(instant.stamp, odometry));
        for (const JointStates& joints : instant.joints)
            put(part, instant.stamp, jointStatesMessage(instant.stamp, joints));
        const auto take = [&](const RosMessage& message) { put(part, instant.stamp, message); };
        for (const SensorSample& sample : instant.sensorSamples) {
            forEachMessageOf(setup_, instant.stamp, sample, take);
            sendOverlayOf(setup_, instant.stamp, sample, take);
        }
        files.keep("messages", std::move(part.bytes));
    }

private:
    void put(ByteWriter& part, Stamp stamp, const RosMessage& message) const {
        part.sized(message.topic)
            .sized(message.type)
            .put<Stamp>(stamp)
            .sized(MessageType::known(message.type, ros_).encode(message.fields));
    }

    const DatasetSetup& setup_;
    Ros ros_;
};

BagMessages messagesIn(const SpooledParts& parts) {
    return [&parts](const std::function<void(const BagMessage&)>& take) {
        parts.forEach("messages", [&](const std::string&, const std::string& part) {
            for (ByteReader in(part); in.left() > 0;)
                take({std::string(in.sized()), std::string(in.sized()), in.get<Stamp>(), in.sized()});
        });
    };
}

template <bool ForRos1>
std::unique_ptr<DatasetWriter> openBag(const DatasetSetup& setup, Diagnostics& /*problems*/) {
    return std::make_unique<BagWriter>(setup, ForRos1 ? Ros::Noetic : setup.facts.ros);
}

constexpr DatasetFormat::Needs bagNeeds{.solids = true, .clouds = true, .transforms = true};

} // namespace

DatasetFormat mcapFormat() {
    return {"mcap",
            "A ROS 2 bag",
            DatasetFormat::Holds::Everything,
            bagNeeds,
            openBag<false>,
            [](const DatasetMetadata& facts, const SpooledParts& parts, const fs::path& folder) {
                writeRosbag2(folder, facts.ros, messagesIn(parts));
            }};
}

DatasetFormat rosbagFormat() {
    return {"rosbag",
            "A ROS 1 bag",
            DatasetFormat::Holds::Everything,
            bagNeeds,
            openBag<true>,
            [](const DatasetMetadata&, const SpooledParts& parts, const fs::path& folder) {
                writeRosbag1(folder / "recording.bag", messagesIn(parts));
            }};
}

} // namespace rigsight
