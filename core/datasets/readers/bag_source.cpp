// Opens ROS bags for playback, and reads their images with the detections and camera_info that belong to
// them.

#include "core/base/numbers.h"
#include "core/base/random/keyed_random.h"
#include "core/base/text.h"
#include "core/datasets/readers/bag_streams.h"
#include "core/datasets/readers/ros_images.h"
#include "core/datasets/readers/sources.h"
#include "core/ros/bags/bag.h"
#include "core/ros/bags/transform_log.h"
#include "core/ros/messages/message_parts.h"

namespace rigsight {
namespace {

using Channel = BagIndex::Channel;

/// Returns the label of a detection's likeliest class, and the class's name unless that is only its number.
/// The class is a number in ROS 1, a string in early ROS 2, and a string inside `hypothesis` in later
/// releases.
std::pair<int64_t, std::string> labelOfDetection(const Json& detection) {
    Json best{{"id", "object"}, {"score", -1}};
    for (const Json& result : detection.at("results"))
        if (const Json& guess = result.contains("hypothesis") ? result["hypothesis"] : result;
            guess.at("score") > best["score"])
            best = guess;
    const Json id = best.value("class_id", best.value("id", Json()));
    const std::string name = id.is_string() ? id.get<std::string>() : id.dump();
    const double number = parseNumber(name).value_or(INFINITY);
    if (std::abs(number) < 1e15)
        return {std::llround(number), ""};
    return {static_cast<int64_t>(mixKey(0, name) % 1000), name};
}

/// Adds a `vision_msgs/Detection2D` as a box.
void addDetection(const Json& detection, const std::map<int64_t, std::string>& names,
                  std::vector<Box>& boxes) {
    const Json& shape = detection.at("bbox");
    const Json& centre =
        shape.at("center").contains("position") ? shape["center"]["position"] : shape["center"];
    const Vec2 middle(centre.at("x").get<double>(), centre.at("y").get<double>());
    const Vec2 half = Vec2(shape.at("size_x").get<double>(), shape.at("size_y").get<double>()).cwiseAbs() / 2;
    if (!(middle + half).allFinite())
        return;
    const auto [label, name] = labelOfDetection(detection);
    Box& box = addPlayedBox(boxes, label, names, {middle - half, middle + half});
    box.className = name.empty() ? box.className : name;
}

class BagStream final : public ChannelStream {
public:
    BagStream(std::shared_ptr<const Bag> bag, std::shared_ptr<const TransformLog> transforms,
              const Channel& images, std::map<int64_t, std::string> names)
        : ChannelStream(std::move(bag), images, std::move(transforms), Kind::Images),
          names_(std::move(names)) {
        frame_ = bag_->read(images, 0).at("header").at("frame_id");
        info_ = companion("sensor_msgs/CameraInfo");
        detections_ = companion("vision_msgs/Detection2DArray");
        solids_ = companion("vision_msgs/Detection3DArray");
    }

    std::vector<Box> boxes(size_t index) const override {
        if (!detections_)
            return {};
        return expectingFields({}, [&] {
            // Usually the image and its detections have the same log time, so the image need not be read.
            const auto together = std::ranges::equal_range(
                detections_->entries, channel_.entries.at(index).time, {}, &BagIndex::Entry::time);
            return together.size() == 1
                       ? boxesIn(bag_->read(*detections_, together.begin() - detections_->entries.begin()))
                       : boxesStamped(index, headerStampOf(bag_->read(channel_, index)));
        });
    }

    PlayedFrame frame(size_t index) const override {
        return expectingFields({}, [&] {
            const Json image = bag_->read(channel_, index);
            PlayedFrame frame{.time = static_cast<double>(headerStampOf(image)) / 1e9,
                              .view = {.boxes = boxes(index), .image = imageOfMessage(image)}};
            if (info_)
                frame.calibration = calibrationFrom(bag_->read(*info_, nearestIn(*info_, index)));
            // image_proc's output is already rectified, so its intrinsics are the camera_info's P.
            if (frame.calibration && channel_.topic.find("rect") != std::string::npos)
                frame.calibration = rectifiedCalibration(*frame.calibration);

            return frame;
        });
    }

    bool isAnnotated() const override { return detections_ != nullptr; }

    FrameMetadata facts(size_t index) const override {
        return expectingFields({}, [&] {
            const std::string own = plainFrameName(frame_);
            FrameMetadata facts{.ownFrame = own,
                                .frames =
                                    transforms_->treeAt(headerStampOf(bag_->read(channel_, index)), own)};
            if (facts.frames.contains(own))
                facts.worldFromOptical = facts.frames[own] * Eigen::Translation3d(baselineAt(index));
            else
                facts.worldFromOptical = realSenseExtrinsics();
            const Json found = solids_ ? bag_->read(*solids_, nearestIn(*solids_, index)) : Json::object();
            if (found.contains("header") && found["header"].at("frame_id") == frame_)
                for (const Json& detection : found.at("detections"))
                    facts.solids.push_back({{static_cast<uint16_t>(labelOfDetection(detection).first), 1},
                                            poseOfRos(detection.at("bbox").at("center")),
                                            vectorOfRos(detection["bbox"].at("size"))});
            return facts;
        });
    }

private:
    /// librealsense records no TF, but each stream's transform from the device's reference camera.
    std::optional<Pose> realSenseExtrinsics() const {
        const auto found = std::ranges::find(
            bag_->channels(), replaceAll(channel_.topic, "/image/data", "/tf/0"), &Channel::topic);
        if (found == bag_->channels().end() || found->type != "geometry_msgs/Transform" ||
            found->entries.empty())
            return std::nullopt;
        return poseOfRos(bag_->read(*found, 0)).inverse();
    }

    /// Returns the camera's position in the frame of its frame_id, in metres. This is the stereo baseline for
    /// a right camera, which is stamped with the left camera's frame. It is zero if no other camera shares
    /// the frame, because Rigsight's first bags gave a right camera its own frame.
    Vec3 baselineAt(size_t index) const {
        const auto sharesFrame = [&](const Channel& other) {
            return &other != info_ && other.type == info_->type && !other.entries.empty() &&
                   bag_->read(other, 0).at("header").at("frame_id") == frame_;
        };
        const Json p = info_ ? bag_->read(*info_, nearestIn(*info_, index)).at("p") : Json();
        if (!info_ || p.at(0) == 0 || p.at(5) == 0 || (p.at(3) == 0 && p.at(7) == 0) ||
            std::ranges::none_of(bag_->channels(), sharesFrame))
            return Vec3::Zero();
        return {-p.at(3).get<double>() / p.at(0).get<double>(),
                -p.at(7).get<double>() / p.at(5).get<double>(), 0};
    }

    /// Returns the channel of that type whose topic name best matches the images', among those with the same
    /// frame_id or namespace; null if there is none.
    const Channel* companion(const std::string& type) const {
        const Channel* best = nullptr;
        std::tuple<bool, bool, ptrdiff_t> bestFit{false, false, 0};
        for (const Channel& channel : bag_->channels()) {
            if (channel.type != type || channel.entries.empty())
                continue;
            const std::string frame = bag_->read(channel, 0).at("header").at("frame_id");
            // librealsense publishes camera_info in an `info` namespace beside the images' namespace.
            const std::string beside = replaceAll(channel.topic, "/info/camera_info", "/camera_info");
            const std::string space = beside.substr(0, beside.rfind('/') + 1);
            const bool sameFrame = !frame.empty() && frame == frame_;
            const bool sameSpace = channel_.topic.starts_with(space) &&
                                   (space.size() > 1 || sameFrame || frame.empty() || frame_.empty());
            const std::tuple fit{sameFrame, sameSpace,
                                 std::ranges::mismatch(channel.topic, channel_.topic).in1 -
                                     channel.topic.begin()};
            if ((sameFrame || sameSpace) && fit > bestFit) {
                best = &channel;
                bestFit = fit;
            }
        }
        return best;
    }

    size_t nearestIn(const Channel& channel, size_t index) const {
        const int64_t time = channel_.entries[index].time;
        const auto after = std::ranges::lower_bound(channel.entries, time, {}, &BagIndex::Entry::time);
        const bool earlier =
            after == channel.entries.end() ||
            (after != channel.entries.begin() && time - std::prev(after)->time < after->time - time);
        return after - channel.entries.begin() - (earlier ? 1 : 0);
    }

    std::vector<Box> boxesIn(const Json& message) const {
        std::vector<Box> boxes;
        for (const Json& detection : message.at("detections"))
            addDetection(detection, names_, boxes);
        return boxes;
    }

    /// Returns the detections for the image with that `stamp`. Detections are logged after their image, and
    /// carry the image's stamp or, from a careless detector, a stamp of their own.
    std::vector<Box> boxesStamped(size_t index, int64_t stamp) const {
        constexpr size_t mostLate = 30;
        const size_t nearest = nearestIn(*detections_, index);
        const int64_t span = channel_.entries.back().time - channel_.entries.front().time;
        int64_t closest = size() > 1 ? span / static_cast<int64_t>(2 * (size() - 1)) + 1 : INT64_MAX;
        std::vector<Box> boxes;
        for (size_t entry = nearest - std::min<size_t>(nearest, 1);
             entry < std::min(nearest + mostLate, detections_->entries.size()); ++entry) {
            const Json message = bag_->read(*detections_, entry);
            const int64_t late = headerStampOf(message) == 0 && stamp != 0
                                     ? detections_->entries[entry].time - channel_.entries[index].time
                                     : headerStampOf(message) - stamp;
            if (std::abs(late) < closest) {
                closest = std::abs(late);
                boxes = boxesIn(message);
            }
            if (late >= 0)
                break;
        }
        return boxes;
    }

    std::map<int64_t, std::string> names_;
    std::string frame_;
    const Channel* info_;
    const Channel* detections_;
    const Channel* solids_;
};

} // namespace

PlayedStreams readBags(const fs::path& path, Diagnostics& problems) {
    const std::vector<fs::path> files = bagFilesAt(path);
    PlayedStreams streams;
    if (files.empty())
        return streams;
    const auto bag = std::make_shared<const Bag>(files, problems);
    const auto transforms = std::make_shared<const TransformLog>(bag);
    for (const Channel& channel : bag->channels())
        if (!channel.entries.empty() &&
            (channel.type == "sensor_msgs/Image" || channel.type == "sensor_msgs/CompressedImage"))
            expectingFields({path.string()}, [&] {
                streams.push_back(
                    std::make_shared<BagStream>(bag, transforms, channel, classNamesAround(path)));
            });
    for (const Channel& channel : bag->channels()) {
        try {
            if (auto stream = channel.entries.empty() ? nullptr : expectingFields({path.string()}, [&] {
                    return streamOfChannel(bag, channel, transforms);
                }))
                streams.push_back(std::move(stream));
        } catch (const Failure& failure) { // the other topics can still be played
            problems.warning({path.string()}, failure.diagnostic().code,
                             channel.topic + " is left out: " + failure.diagnostic().message);
        }
    }
    if (bag->channels().empty())
        throw Failure({path.string()}, "format-unknown",
                      "the bag has no ROS messages; MCAP files of JSON or Protobuf are not supported");
    return streams;
}

} // namespace rigsight
