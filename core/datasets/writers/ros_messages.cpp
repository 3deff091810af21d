#include "core/datasets/writers/ros_messages.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/files/packed_cloud.h"
#include "core/datasets/writers/record_messages.h"
#include "core/io/road/road_json.h"
#include "core/ros/messages/message_parts.h"
#include "core/sensors/display/false_colour.h"
#include "core/sensors/hector/hector_thermal.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

/// Returns the topic for a role. `leaf` is the last part of the name if the model file names no such topic.
std::string topicOfRole(const RecordedSensor& sensor, const std::string& prefix, const std::string& role,
                        const std::string& leaf) {
    const std::string eye = prefix.substr(0, prefix.size() - 1);
    if (const auto named = sensor.topics.find(eye.empty() ? role : eye + "/" + role);
        named != sensor.topics.end())
        return named->second;
    return sensor.space + "/" + (eye.empty() ? "" : rosNameOf(eye) + "/") + leaf;
}

/// Sends the readings of one camera, or of a sensor that is not a camera.
class Publisher {
public:
    Publisher(const DatasetSetup& setup, Stamp stamp, const SensorSample& sample, size_t eye,
              const std::function<void(const RosMessage&)>& take)
        : setup_(setup),
          stamp_(stamp),
          sample_(sample),
          sensor_(*sample.sensor),
          eye_(eye),
          annotated_(sample.annotatedImages.empty() ? nullptr : &sample.annotatedImages[eye]),
          take_(take) {}

    void sendAll() const {
        std::span readings(sample_.measurement.readings);
        if (annotated_)
            readings = readings.subspan(annotated_->firstReading, annotated_->readingCount);
        for (const Reading& reading : readings) {
            const std::string name = reading.name.substr(annotated_ ? annotated_->prefix.size() : 0);
            std::visit([&](const auto& data) { send(name, data); }, reading.data);
        }
    }

    void sendOverlay() const {
        if (const auto* boxes = find<BoxesReading>(); boxes && annotated_ && annotated_->givesBoxes)
            sendImage(topicFor("overlay", "overlay"), {.pixels = share(drawBoxes(*boxes))});
    }

private:
    std::string topicFor(const std::string& role, const std::string& leaf) const {
        return topicOfRole(sensor_, annotated_ ? annotated_->prefix : "", role, leaf);
    }

    Json header() const { return headerOf(stamp_, sensor_.frames[eye_], sample_.number); }

    void publish(std::string topic, std::string type, Json fields) const {
        // Images and camera_info use the left camera's frame: the right camera's P already has the baseline,
        // so its own frame would count that twice.
        if (!fields.contains("header"))
            fields["header"] = type.ends_with("Image") || type.ends_with("CameraInfo")
                                   ? headerOf(stamp_, sensor_.imageFrames[eye_], sample_.number)
                                   : header();
        take_({std::move(topic), std::move(type), std::move(fields)});
    }

    template <typename Data>
    const Data* find() const {
        for (const Reading& reading : sample_.measurement.readings)
            if (const auto* data = std::get_if<Data>(&reading.data))
                return data;
        return nullptr;
    }

    std::string encodingOf(const ImageReading& image) const {
        const std::string format = toLower(sensor_.pixelFormats[eye_]);
        const std::array<std::string, 6> byType{"rgb8",
                                                format.starts_with("bayer_") ? format : "mono8",
                                                image.channel->unit == Unit::Metre ? "16UC1" : "mono16",
                                                "32FC1",
                                                "",
                                                "32FC3"};
        return byType.at(image.pixels.index());
    }

    void send(const std::string& name, const ImageReading& image) const {
        // hector's plugin publishes its thermal image, in which red is hot, in place of the colour image.
        const bool hector = isHector(*sensor_.sensor);
        if (name == (hector ? "thermal" : "rgb") || image.channel == &temperatureChannel)
            sendImage(topicFor("image", "image"), image);
        if (hector || (name != "rgb" && image.channel != &temperatureChannel))
            sendImage(topicFor(name, name), image);
        if (name == "labels" && sensor_.sensor->kind == "segmentation_camera")
            sendImage(topicFor("coloured", "coloured"), {.pixels = falseColour(image).image});
    }

    void sendImage(const std::string& topic, const ImageReading& image) const {
        Json fields;
        if (std::holds_alternative<SharedImage<LabelPixel>>(image.pixels)) {
            const bool wide = !setup_.facts.classes.empty() && setup_.facts.classes.rbegin()->first > 255;
            fields = wide ? rosImageOf(gazeboLabelsOf<uint16_t>(image), "rgb16")
                          : rosImageOf(gazeboLabelsOf<uint8_t>(image), "rgb8");
        } else if (const std::string encoding = encodingOf(image);
                   setup_.jpeg && isEightBitImage(image) && !encoding.starts_with("bayer_")) {
            return publish(
                topic + "/compressed", "sensor_msgs/CompressedImage",
                {{"format", encoding + "; jpeg compressed " + (encoding == "rgb8" ? "bgr8" : "mono8")},
                 {"data", binaryOf(encodeJpeg(image, setup_.jpegQuality))}});
        } else {
            fields =
                std::visit([&](const auto& pixels) { return rosImageOf(*pixels, encoding); }, image.pixels);
        }
        publish(topic, "sensor_msgs/Image", std::move(fields));
    }

    void send(const std::string& name, const CloudReading& cloud) const {
        const PackedCloud packed = packCloud(cloud, {.hasRings = sensor_.sensor->kind == "gpu_lidar"});
        Json fields{{"height", packed.height},
                    {"width", packed.width},
                    {"point_step", 4 * packed.fields.size()},
                    {"row_step", 4 * packed.fields.size() * packed.width}};
        for (size_t i = 0; i < packed.fields.size(); ++i)
            fields["fields"].push_back({{"name", packed.fields[i].name},
                                        {"offset", 4 * i},
                                        {"datatype", static_cast<int>(packed.fields[i].type)},
                                        {"count", 1}});
        fields["data"] = binaryOf(bytesOf(packed.words));
        publish(topicFor("points", "points") + (name == "second_points" ? "_second" : ""),
                "sensor_msgs/PointCloud2", std::move(fields));
    }

    void send(const std::string& name, const ScanReading& scan) const {
        Json sweep = Json::object();
        if (const auto* record = find<RecordReading>())
            sweep = fieldsIn(*record);
        if (sweep.empty() || name == "range" ||
            (scan.ranges->size() == 1 && sensor_.topics.contains("range"))) {
            const Config config(kindOf(*sensor_.sensor), sensor_.sensor->settings);
            const AngularRange fan = config.kind().fan(config);
            return publish(
                topicFor("range", "range"), "sensor_msgs/Range",
                {{"radiation_type", sweep.empty() ? 0 : 1},
                 {"field_of_view", sweep.empty() ? 2 * (fan.elevations.second - fan.elevations.first)
                                                 : fan.azimuths.second - fan.azimuths.first},
                 {"min_range", config.number(sweep.empty() ? "sonar/min" : "lidar/range/min")},
                 {"max_range", fan.farthest},
                 {"range", (*scan.ranges)[0]}});
        }
        // A scan with several rings publishes its middle ring, as Gazebo's bridge does.
        const auto ringOf = [](const Image<float>& rings) {
            return std::vector(&rings.at(0, rings.height() / 2),
                               &rings.at(0, rings.height() / 2) + rings.width());
        };
        sweep.update({{"angle_increment", sweep["angle_step"]},
                      {"scan_time", 1 / sensor_.rate},
                      {"ranges", ringOf(*scan.ranges)}});
        for (const char* end : {"angle_min", "angle_max"})
            if (sweep.contains("azimuth_offsets"))
                sweep[end] = sweep[end].get<double>() +
                             sweep["azimuth_offsets"][scan.ranges->height() / 2].get<double>();
        if (const auto* cloud = find<CloudReading>(); cloud && cloud->points == scan.points)
            sweep["intensities"] = ringOf(*cloud->intensities);
        publish(topicFor("scan", "scan"), "sensor_msgs/LaserScan", std::move(sweep));
    }

    void send(const std::string& /*name*/, const BoxesReading& /*unfiltered*/) const {
        if (annotated_->givesBoxes)
            send("rgb", annotated_->image);
        const std::string beside = cameraTopicPrefix(sensor_, annotated_->prefix);
        Json flat = Json::array();
        Json solid = Json::array();
        for (const Annotation& object : annotated_->objects) {
            const Box& box = object.box;
            const Json pose = rosPoseOf(object.solid.opticalFromBox);
            const Json result{{"id", box.id.label},
                              {"score", 1},
                              {"hypothesis", {{"class_id", std::to_string(box.id.label)}, {"score", 1}}},
                              {"pose", {{"pose", pose}}}};
            Json detection{{"header", header()},
                           {"results", Json::array({result})},
                           {"id", box.model},
                           {"bbox", rosBoxOf(box.pixels)}};
            flat.push_back(detection);
            detection["bbox"] = {{"center", pose}, {"size", axesOf(numbersOf(object.solid.size))}};
            solid.push_back(std::move(detection));
        }
        publish(sensor_.topics.contains("boxes") ? topicFor("boxes", "") : beside + "detections",
                "vision_msgs/Detection2DArray", {{"detections", flat}});
        if (annotated_->road)
            sendRoad(beside);
        if (annotated_->givesSolids)
            publish(topicFor("solid_boxes", "detections_3d"), "vision_msgs/Detection3DArray",
                    {{"detections", solid}});
    }

    /// Sends the lane mask and lanes. ROS has no message for lanes, so they are sent as JSON, with the ground
    /// point of each detection in order.
    void sendRoad(const std::string& space) const {
        publish(space + "lane_mask", "sensor_msgs/Image", rosImageOf(*annotated_->road->areas, "mono8"));
        Json json{
            {"stamp", stamp_}, {"lanes", lanesJsonOf(*annotated_->road)}, {"ground_points", Json::array()}};
        for (const Annotation& object : annotated_->objects)
            json["ground_points"].push_back(groundPointJsonOf(object.box));
        publish(space + "lanes", "std_msgs/String", {{"data", textOf(json)}});
    }

    void send(const std::string& name, const RecordReading& record) const {
        for (RecordMessage& message : messagesOfRecord(setup_, sensor_, name, fieldsIn(record))) {
            if (!message.frame.empty())
                message.fields["header"] = headerOf(stamp_, message.frame, sample_.number);
            const std::string topic = topicFor(message.role, name) + message.suffix;
            // colour and depth share one lens
            if (const auto second = sensor_.topics.find("depth_info");
                message.role == "info" && second != sensor_.topics.end() && second->second != topic)
                publish(second->second, message.type, message.fields);
            publish(topic, message.type, std::move(message.fields));
        }
    }

    const DatasetSetup& setup_;
    Stamp stamp_;
    const SensorSample& sample_;
    const RecordedSensor& sensor_;
    size_t eye_;
    const AnnotatedImage* annotated_;
    const std::function<void(const RosMessage&)>& take_;
};

} // namespace

std::string cameraTopicPrefix(const RecordedSensor& sensor, const std::string& prefix) {
    const std::string info = topicOfRole(sensor, prefix, "info", "camera_info");
    if (info.ends_with("_info") && !info.ends_with("/camera_info") &&
        // keep the text before "info", which may be all that tells two cameras apart
        !info.ends_with("_camera_info"))
        return info.substr(0, info.size() - 4);
    return info.substr(0, info.ends_with("camera_info") ? info.rfind("camera_info") : info.rfind('/') + 1);
}

RosMessage transformsMessage(std::string_view topic, Stamp stamp,
                             const std::vector<FrameTransform>& transforms) {
    Json list = Json::array();
    for (const auto& [parent, child, parentFromChild] : transforms)
        list.push_back({{"header", headerOf(stamp, parent)},
                        {"child_frame_id", child},
                        {"transform", rosPoseOf(parentFromChild)}});
    return {std::string(topic), "tf2_msgs/TFMessage", {{"transforms", list}}};
}

RosMessage jointStatesMessage(Stamp stamp, const JointStates& joints) {
    return {joints.topic,
            "sensor_msgs/JointState",
            {{"header", headerOf(stamp, "")},
             {"name", joints.names},
             {"position", joints.positions},
             {"velocity", joints.velocities}}};
}

RosMessage odometryMessage(Stamp stamp, const DriveOdometry& odometry) {
    // As in Gazebo's drive plugins, z, roll and pitch get a huge variance, because a drive does not measure
    // them.
    const Vec3& stated = odometry.variances;
    const double unknown = stated.isZero(0) ? 0 : 1e12;
    const std::vector<double> covariance =
        diagonalOf({stated.x(), stated.y(), unknown, unknown, unknown, stated.z()});
    return {odometry.topic,
            "nav_msgs/Odometry",
            {{"header", headerOf(stamp, odometry.frame)},
             {"child_frame_id", odometry.child},
             {"pose", {{"pose", rosPoseOf(odometry.frameFromChild)}, {"covariance", covariance}}},
             {"twist",
              {{"twist",
                {{"linear", axesOf(numbersOf(odometry.velocity))},
                 {"angular", axesOf(numbersOf(odometry.angularVelocity))}}},
               {"covariance", covariance}}}}};
}

void sendOverlayOf(const DatasetSetup& setup, Stamp stamp, const SensorSample& sample,
                   const std::function<void(const RosMessage&)>& take) {
    Publisher(setup, stamp, sample, 0, take).sendOverlay();
}

void forEachMessageOf(const DatasetSetup& setup, Stamp stamp, const SensorSample& sample,
                      const std::function<void(const RosMessage&)>& take) {
    for (size_t eye = 0; eye < std::max<size_t>(1, sample.annotatedImages.size()); ++eye)
        Publisher(setup, stamp, sample, eye, take).sendAll();
}

} // namespace rigsight
