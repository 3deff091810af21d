// Reads datasets in Rigsight's native format for playback.

#include "core/base/files/file_streams.h"
#include "core/base/numbers.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/files/reading_files.h"
#include "core/datasets/readers/sources.h"
#include "core/sensors/road/road_view.h"

namespace rigsight {
namespace {

/// A `frames.jsonl` file, whose lines are read on demand.
class NativeLines {
public:
    explicit NativeLines(const fs::path& file) : file_(file) {
        constexpr uint64_t piece = 1U << 20U;
        for (uint64_t at = 0; at < file_.size(); at += piece) {
            throwIfCancelled();
            const std::string text = file_.read(at, piece);
            for (size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1))
                starts_.push_back(at + end + 1);
        }
        if (file_.size() > starts_.back() + 1)
            starts_.push_back(file_.size());
    }

    size_t size() const { return starts_.size() - 1; }
    fs::path folder() const { return file_.path().parent_path(); }

    template <typename Use>
    auto with(size_t index, Use use) const {
        return expectingFields({file_.path().string(), static_cast<int>(index + 1)}, [&] {
            return use(Json::parse(file_.read(starts_.at(index), starts_.at(index + 1) - starts_[index])));
        });
    }

private:
    FileReader file_;
    std::vector<uint64_t> starts_{0};
};

std::vector<Box> nativeBoxesOf(const Json& line) {
    std::vector<Box> boxes;
    for (const Json& object : line.at("objects")) {
        const std::array<double, 4> box = object.at("box");
        addPlayedBox(boxes, object.at("label"), {}, {Vec2(box[0], box[1]), Vec2(box[2], box[3])}).className =
            object.at("class");
        if (const Json point = object.value("ground_point", Json()); point.is_array())
            boxes.back().groundPoint = Vec2(point.at(0).get<double>(), point.at(1).get<double>());
    }
    return boxes;
}

Pose poseFrom(const Json& pose) {
    const std::array<double, 3> position = pose.at("position");
    const std::array<double, 4> orientation = pose.at("orientation");
    return Eigen::Translation3d(Vec3(position.data())) * Quaternion(orientation.data()).normalized();
}

/// A stream with one frame for each line. `reading` names the part of each line that it shows.
class NativeLineStream : public PlayedStream {
public:
    NativeLineStream(const std::string& stem, std::string reading, std::shared_ptr<const NativeLines> lines,
                     Kind ownKind)
        : PlayedStream(fs::path(stem) / reading, "native", ownKind),
          reading_(std::move(reading)),
          lines_(std::move(lines)) {}

    size_t size() const override { return lines_->size(); }
    std::optional<double> timeOf(size_t index) const override {
        return lines_->with(index, [](const Json& line) { return line.at("time").get<double>(); });
    }

protected:
    std::string reading_;
    std::shared_ptr<const NativeLines> lines_;
};

class NativeScanStream final : public NativeLineStream {
public:
    using NativeLineStream::NativeLineStream;

    PlayedFrame frame(size_t index) const override {
        return lines_->with(index, [&](const Json& line) {
            const Json& scan = line.at("scan");
            const auto angleOf = [&](const std::string& prefix, size_t beam) {
                return scan.at(prefix + "angle_min").get<double>() +
                       static_cast<double>(beam) * scan.at(prefix + "angle_step").get<double>();
            };
            std::vector<Vec3f> points;
            size_t ring = 0;
            forEachRow(
                lines_->folder() / line.at("files").at(reading_).get<std::string>(), [&](const auto& ranges) {
                    const double elevation = scan.contains("elevations")
                                                 ? scan["elevations"].at(ring).get<double>()
                                                 : angleOf("vertical_", ring);
                    const double offset =
                        scan.contains("azimuth_offsets") ? scan["azimuth_offsets"].at(ring).get<double>() : 0;
                    const double first = angleOf("", 0) + offset;
                    const double step = angleOf("", 1) - angleOf("", 0);
                    ++ring;
                    for (double azimuth = first; const std::string_view range : ranges) {
                        const Vec3 direction(std::cos(elevation) * std::cos(azimuth),
                                             std::cos(elevation) * std::sin(azimuth), std::sin(elevation));
                        points.emplace_back((direction * parseNumber(range).value_or(NAN)).cast<float>());
                        azimuth += step;
                    }
                });
            PlayedFrame frame = frameOfPoints(points, poseFrom(line.at("world_from_sensor")));
            frame.time = line.at("time").get<double>();
            return frame;
        });
    }
};

class NativeValueStream final : public NativeLineStream {
public:
    using NativeLineStream::NativeLineStream;

    PlayedValues values(size_t index) const override {
        return lines_->with(index, [&](const Json& line) {
            PlayedValues values;
            const Json fields =
                line.at(reading_).is_object() ? line[reading_] : Json{{reading_, line[reading_]}};
            for (const auto& entry : fields.items()) {
                std::vector<double> numbers;
                for (const Json& number :
                     entry.value().is_array() ? entry.value() : Json::array({entry.value()}))
                    if (number.is_number() || number.is_null())
                        numbers.push_back(number.is_null() ? NAN : number.get<double>());
                if (!numbers.empty() && numbers.size() <= 16 && !entry.key().starts_with("body_"))
                    values.emplace_back(entry.key(), numbers);
            }
            return values;
        });
    }

    FrameMetadata facts(size_t index) const override {
        return lines_->with(index, [&](const Json& line) {
            return FrameMetadata{
                .ownFrame = name,
                .frames = {{"world", Pose::Identity()}, {name, poseFrom(line.at("world_from_sensor"))}}};
        });
    }
};

class NativeStream final : public NativeLineStream {
public:
    using NativeLineStream::NativeLineStream;

    std::vector<Box> boxes(size_t index) const override { return lines_->with(index, nativeBoxesOf); }

    PlayedFrame frame(size_t index) const override {
        return lines_->with(index, [&](const Json& line) {
            const std::string file = line.at("files").at(reading_);
            PlayedFrame frame{file,
                              line.at("time").get<double>(),
                              {.boxes = nativeBoxesOf(line), .image = readImage(lines_->folder() / file)},
                              calibrationFrom(line.at("camera_info"))};
            if (reading_ == "kelvin")
                frame.view.image.channel = &temperatureChannel;
            const ImageReading instances =
                readImage(lines_->folder() / line.at("files").at("instances").get<std::string>());
            if (const auto* numbers = std::get_if<SharedImage<uint16_t>>(&instances.pixels))
                frame.view.masks = share(mapPixels<LabelPixel>(**numbers, [&](uint16_t number) {
                    return number > 0 && number <= frame.view.boxes.size() ? frame.view.boxes[number - 1].id
                                                                           : LabelPixel{0, 0};
                }));
            if (line.contains("lanes"))
                frame.view.road = readRoadView(
                    line["lanes"], lines_->folder() / line.at("files").at("lane_mask").get<std::string>(),
                    frame.view.image);
            return frame;
        });
    }

    FrameMetadata facts(size_t index) const override {
        return lines_->with(index, [](const Json& line) {
            FrameMetadata facts{.worldFromOptical = poseFrom(line.at("world_from_optical")),
                                .frames = {{"world", Pose::Identity()}}};
            for (const Json& object : line.value("objects", Json::array()))
                if (object.contains("box_3d"))
                    facts.solids.push_back(
                        {{object.at("label").get<uint16_t>(), 1},
                         poseFrom(object["box_3d"]),
                         Vec3(object["box_3d"].at("size").get<std::array<double, 3>>().data())});
            for (const Json& marker : line.value("markers", Json::array()))
                if (marker.contains("world_from_truth"))
                    facts.markers.push_back({marker.at("dictionary"), marker.at("id"), marker.at("size"),
                                             poseFrom(marker["world_from_truth"])});
            return facts;
        });
    }
};

void addNativeStreams(const fs::path& folder, const std::string& stem, PlayedStreams& streams) {
    const auto lines = std::make_shared<const NativeLines>(folder / "frames.jsonl");
    using enum PlayedStream::Kind;
    const Json first =
        lines->size() == 0 ? Json::object() : lines->with(0, [](const Json& line) { return line; });
    const Json files = first.contains("files") ? first["files"] : Json();
    for (const char* image : {"rgb", "depth", "kelvin", "thermal", "display"})
        if (files.contains(image))
            streams.push_back(std::make_shared<NativeStream>(stem, image, lines, Images));
    if (files.contains("ranges") && first.contains("scan"))
        streams.push_back(std::make_shared<NativeScanStream>(stem, "ranges", lines, Ranges));
    for (const char* reading :
         {"imu", "odometry", "navsat", "magnetometer", "air_pressure", "altimeter", "dvl", "range", "values"})
        if (first.contains(reading))
            streams.push_back(std::make_shared<NativeValueStream>(stem, reading, lines, Values));
}

} // namespace

PlayedStreams readNative(const fs::path& path, Diagnostics& /*problems*/) {
    PlayedStreams streams;
    if (isFile(path / "frames.jsonl"))
        addNativeStreams(path, "", streams);
    const fs::path file = path / "dataset.json";
    const Json index = isFile(file) ? parseJson(readText(file), file) : Json();
    if (!index.contains("format") || index["format"] != "rigsight-native")
        return streams;
    expectingFields({file.string()}, [&] {
        if (index.at("version") > 1)
            throw Failure({file.string()}, "version-unknown",
                          "this dataset is from a later Rigsight; update Rigsight to read it");
        for (const std::string stem : index.at("streams"))
            addNativeStreams(path / stem, stem, streams);
    });
    return streams;
}

} // namespace rigsight
