#include "core/base/text.h"
#include "core/datasets/image_files.h"
#include "core/datasets/json.h"
#include "core/datasets/reading_files.h"
#include "core/datasets/writers/writers.h"

#include "core/datasets/road_json.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr int nativeVersion = 1;

std::string objectsTextOf(const DatasetSetup& setup, const Shot& shot) {
    Json objects = Json::array();
    for (const Annotation& object : shot.objects) {
        const Box& box = object.box;
        Json solid = jsonOf(object.solid.opticalFromBox);
        solid["size"] = jsonOfRows(object.solid.size);
        Json entry{{"instance", objects.size() + 1},
                   {"label", box.id.label},
                   {"class", box.className},
                   {"model", box.model},
                   {"box", jsonNumbers(std::array{box.pixels.min().x(), box.pixels.min().y(),
                                                  box.pixels.max().x(), box.pixels.max().y()},
                                       2)},
                   {"pixels", box.visiblePixels},
                   {"box_3d", solid},
                   {"world_from_model", jsonOf(object.worldFromModel)}};
        if (setup.filtersHidden)
            entry["visible_fraction"] = jsonNumber(visibleShareOf(box), 4);
        if (shot.road)
            entry["ground_point"] = groundPointJsonOf(box);
        objects.push_back(std::move(entry));
    }
    return textOf(objects);
}

/// Sensors with one view mostly list the same objects, and hundreds of them take milliseconds to print.
bool listSameObjects(const Shot& first, const Shot& second) {
    const auto sameBox = [](const Annotation& a, const Annotation& b) {
        return a.box.pixels.min() == b.box.pixels.min() && a.box.pixels.max() == b.box.pixels.max();
    };
    return first.instances == second.instances && !first.road && !second.road &&
           std::ranges::equal(first.objects, second.objects, sameBox);
}

/// One line of a `frames.jsonl`, and the files that it names.
class NativeEntry {
public:
    NativeEntry(const DatasetSetup& setup, const Instant& instant, const Firing& firing, std::string stem,
                FrameFiles& files)
        : setup_(setup),
          stem_(std::move(stem)),
          number_(firing.number),
          files_(files),
          line_{{"frame", firing.number},
                {"time", jsonNumber(static_cast<double>(instant.stamp) / stampsPerSecond)},
                {"stamp", instant.stamp}} {
        if (!instant.split.empty())
            line_["split"] = instant.split;
    }

    void addPose(const char* key, const Pose& pose) { line_[key] = jsonOf(pose); }

    void addReading(const std::string& name, const Reading& reading) {
        std::visit([&](const auto& data) { this->add(name, data); }, reading.data);
    }

    void addShot(const Shot& shot, const std::string& objects) {
        if (!line_["files"].contains("rgb") && shot.picture.meaning == ImageReading::Meaning::Light)
            add("rgb", shot.picture);
        files_.addMadeFrom(claim("labels", ".png"), shot.labels.get(), "classes", [labels = shot.labels] {
            return encodePng(
                {.pixels = share(mapPixels<uint16_t>(*labels, [](LabelPixel id) { return id.label; }))});
        });
        files_.addMadeFrom(claim("instances", ".png"), shot.instances.get(), "numbers",
                           [instances = shot.instances] { return encodePng({.pixels = instances}); });
        if (shot.road) {
            files_.addLater(claim("lane_mask", ".png"),
                            [road = shot.road] { return encodePng({.pixels = road->areas}); });
            line_["lanes"] = lanesJsonOf(*shot.road);
        }
        tail_ = ",\"objects\":" + objects;
    }

    void addMarkers(const std::vector<SeenMarker>& markers) {
        Json list;
        for (const SeenMarker& marker : markers) {
            Json entry{{"frame", marker.frame},
                       {"id", marker.id},
                       {"dictionary", marker.dictionary},
                       {"size", jsonNumber(marker.size, 6)},
                       {"optical_from_marker", jsonOf(marker.opticalFromMarker)}};
            if (marker.worldFromTruth)
                entry["world_from_truth"] = jsonOf(*marker.worldFromTruth);
            list.push_back(std::move(entry));
        }
        if (!list.empty())
            tail_ += ",\"markers\":" + textOf(list);
    }

    void finish() const {
        std::string text = textOf(line_);
        files_.keep(stem_, text.insert(text.size() - 1, tail_) + "\n");
    }

private:
    std::string stemFor(const std::string& name) const {
        return fmt::format("{}/{}/{:06}", stem_, name, number_);
    }
    void note(const std::string& name, const std::string& path) {
        line_["files"][name] = path.substr(stem_.size() + 1);
    }
    std::string claim(const std::string& name, const std::string& ending) {
        note(name, stemFor(name) + ending);
        return stemFor(name) + ending;
    }

    void add(const std::string& name, const ImageReading& image) {
        using enum ImageReading::Meaning;
        if (image.meaning == Light)
            note(name, files_.addPicture(stemFor(name), image, {.jpeg = setup_.jpeg}));
        else if (image.meaning == Depth || image.meaning == Heat)
            files_.addLater(claim(image.meaning == Heat ? "kelvin" : name, ".tiff"),
                            [image] { return encodeImage(inTrueUnits(image)).bytes; });
    }
    void add(const std::string& name, const CloudReading& cloud) {
        files_.addWritten(claim(name, ".pcd"),
                          [cloud](const fs::path& file) { writeCloud(file, cloud, CloudFormat::Pcd); });
    }
    void add(const std::string& name, const ScanReading& scan) {
        if (scan.ranges->size() == 1) // JSON has no infinity, so out of range is null
            line_["range"] = jsonNumber((*scan.ranges)[0], 6);
        else
            files_.addLater(claim(name, ".csv"), [scan] { return csvOfRanges(scan); });
    }
    void add(const std::string& name, const RecordReading& record) {
        for (const auto& [field, value] : record.fields)
            if (field != "time")
                line_[name][field] = jsonOf(value);
    }
    static void add(const std::string& /*name*/, const BoxesReading& /*boxes*/) {
    } // the shot has them, filtered

    const DatasetSetup& setup_;
    std::string stem_;
    uint64_t number_;
    FrameFiles& files_;
    Json line_;
    std::string tail_; ///< The line's last members, already as text.
};

void addNative(const DatasetSetup& setup, const Instant& instant, FrameFiles& files) {
    const Shot* listed = nullptr;
    std::string objects;
    for (const Firing& firing : instant.firings) {
        const std::vector<Reading>& readings = firing.measurement.readings;
        if (firing.shots.empty()) {
            NativeEntry entry(setup, instant, firing, firing.sensor->stem, files);
            entry.addPose("world_from_sensor", firing.worldFromSensor);
            for (const Reading& reading : readings)
                entry.addReading(reading.name, reading);
            entry.finish();
        }
        for (const Shot& shot : firing.shots) {
            NativeEntry entry(setup, instant, firing, shot.stem, files);
            entry.addPose("world_from_optical", shot.worldFromOptical);
            for (const Reading& reading : std::span(readings).subspan(shot.firstReading, shot.readingCount))
                entry.addReading(reading.name.substr(shot.prefix.size()), reading);
            if (!listed || !listSameObjects(*listed, shot))
                objects = objectsTextOf(setup, shot);
            listed = &shot;
            entry.addShot(shot, objects);
            entry.addMarkers(shot.markers);
            entry.finish();
        }
    }
}

void finishNative(const DatasetFacts& facts, const KeptParts& parts, const fs::path& folder) {
    Json index{{"format", "rigsight-native"},
               {"version", nativeVersion},
               {"streams", parts.keys()},
               {"classes", Json::object()}};
    for (const auto& [label, name] : facts.classes)
        index["classes"][std::to_string(label)] = name;
    for (const Json& stream : index["streams"])
        joinParts(parts, stream, folder / stream.get<std::string>() / "frames.jsonl");
    streamFile(folder / "dataset.json", [&](FileWriter& file) { file.add(textOf(index, 2) + "\n"); });
}

} // namespace

DatasetFormat nativeFormat() {
    return {"native",
            "Everything, in plain files",
            DatasetFormat::Holds::Everything,
            {.solids = true, .clouds = true},
            openPlain<addNative>,
            finishNative};
}

} // namespace rigsight
