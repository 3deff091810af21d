#include "core/datasets/readers/bag_streams.h"

#include "core/base/text.h"
#include "core/datasets/readers/ros_images.h"
#include "core/datasets/readers/sources.h"

namespace rigsight {
namespace {

/// Returns the JSON pointers of the fields that are plotted, for each type of message.
const std::map<std::string, std::string>& plottedFields() {
    static const std::map<std::string, std::string> fields{
        {"sensor_msgs/Imu", "/orientation /angular_velocity /linear_acceleration"},
        {"nav_msgs/Odometry", "/pose/pose/position /twist/twist/linear /twist/twist/angular"},
        {"sensor_msgs/NavSatFix", "/latitude /longitude /altitude"},
        {"sensor_msgs/MagneticField", "/magnetic_field"},
        {"sensor_msgs/FluidPressure", "/fluid_pressure"},
        {"sensor_msgs/Temperature", "/temperature"},
        {"sensor_msgs/Range", "/range"},
        {"geometry_msgs/Twist", "/linear /angular"},
        {"geometry_msgs/TwistStamped", "/twist/linear /twist/angular"},
        {"geometry_msgs/TwistWithCovarianceStamped", "/twist/twist/linear"},
        {"geometry_msgs/PoseStamped", "/pose/position"},
        {"geometry_msgs/WrenchStamped", "/wrench/force /wrench/torque"}};
    return fields;
}

class RangeStream final : public ChannelStream {
public:
    using ChannelStream::ChannelStream;

    PlayedFrame frame(size_t index) const override {
        return expectingFields({}, [&] {
            const Json message = bag_->read(channel_, index);
            const std::string own = plainFrameName(message.at("header").at("frame_id"));
            std::vector<Vec3f> points = pointsOfMessage(message);
            auto [root, pose] = transforms_->rootFromFrame(own, headerStampOf(message));
            if (kind == Kind::DepthPoints) { // turned upright, so that the view is from above
                for (Vec3f& point : points)
                    point = sensorFromOptical().linear().cast<float>() * point;
                pose = root == own ? pose : pose * sensorFromOptical().inverse();
            }
            PlayedFrame frame = frameOfPoints(points, pose);
            frame.time = static_cast<double>(headerStampOf(message)) / 1e9;
            return frame;
        });
    }
};

class ValueStream final : public ChannelStream {
public:
    using ChannelStream::ChannelStream;

    PlayedValues values(size_t index) const override {
        return expectingFields({}, [&] {
            const Json message = bag_->read(channel_, index);
            PlayedValues values;
            for (const std::string_view path : splitWords(plottedFields().at(channel_.type))) {
                const Json::json_pointer pointer{std::string(path)};
                const bool isVelocity = pointer.back() == "linear" || pointer.back() == "angular";
                auto& numbers =
                    values
                        .emplace_back(pointer.back() + (isVelocity ? "_velocity" : ""), std::vector<double>())
                        .second;
                for (const char* axis : {"x", "y", "z", "w"})
                    if (message.at(pointer).contains(axis))
                        numbers.push_back(message[pointer][axis]);
                if (numbers.empty())
                    numbers.push_back(message[pointer]);
            }
            return values;
        });
    }

    FrameMetadata facts(size_t index) const override {
        return expectingFields({}, [&] {
            const Json message = bag_->read(channel_, index);
            if (!message.contains("header"))
                return FrameMetadata();
            const std::string own = plainFrameName(message["header"].at("frame_id"));
            return FrameMetadata{.ownFrame = own, .frames = transforms_->treeAt(headerStampOf(message), own)};
        });
    }
};

class TransformStream final : public ChannelStream {
public:
    using ChannelStream::ChannelStream;

    std::vector<TfFrame> transforms(size_t index) const override {
        return expectingFields({}, [&] {
            const Json sent = bag_->read(channel_, index).at("transforms");
            return transforms_->framesAt(sent.empty() ? channel_.entries[index].time
                                                      : headerStampOf(sent[0]));
        });
    }
};

} // namespace

std::shared_ptr<PlayedStream> streamOfChannel(const std::shared_ptr<const Bag>& bag,
                                              const BagIndex::Channel& channel,
                                              const std::shared_ptr<const TransformLog>& transforms) {
    using enum PlayedStream::Kind;
    if (channel.type == "sensor_msgs/LaserScan" || channel.type == "sensor_msgs/PointCloud2") {
        const std::string frame = bag->read(channel, 0).at("header").at("frame_id");
        const bool isCameras = channel.type.ends_with("2") && frame.find("optical") != std::string::npos;
        return std::make_shared<RangeStream>(bag, channel, transforms, isCameras ? DepthPoints : Ranges);
    }
    if (channel.type == "tf2_msgs/TFMessage" || channel.type == "tf/tfMessage")
        return std::make_shared<TransformStream>(bag, channel, transforms, Transforms);
    return plottedFields().contains(channel.type)
               ? std::make_shared<ValueStream>(bag, channel, transforms, Values)
               : nullptr;
}

} // namespace rigsight
