#include "core/datasets/coco.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/datasets/image_files.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

using Json = nlohmann::ordered_json;

/// The run lengths of every object's mask, from one pass over the image.
class MaskRuns {
public:
    explicit MaskRuns(const Image<LabelPixel>& masks) : size_(static_cast<int64_t>(masks.size())) {
        LabelPixel current = masks[0];
        int64_t start = 0;
        int64_t at = 0;
        for (int x = 0; x < masks.width(); ++x) {
            for (int y = 0; y < masks.height(); ++y, ++at) {
                if (masks.at(x, y) != current) {
                    addRun(current, start, at);
                    current = masks.at(x, y);
                    start = at;
                }
            }
        }
        addRun(current, start, at);
    }

    std::vector<int64_t> of(LabelPixel id) const {
        Runs runs = runs_.at({id.label, id.instance});
        if (runs.end < size_)
            runs.lengths.push_back(size_ - runs.end);
        return runs.lengths;
    }

private:
    struct Runs {
        std::vector<int64_t> lengths;
        int64_t end = 0;
    };

    void addRun(LabelPixel id, int64_t start, int64_t end) {
        Runs& runs = runs_[{id.label, id.instance}];
        runs.lengths.insert(runs.lengths.end(), {start - runs.end, end - start});
        runs.end = end;
    }

    int64_t size_;
    std::map<std::pair<uint16_t, uint16_t>, Runs> runs_;
};

void append(std::string& list, const Json& item) {
    list.append(list.empty() ? "\n" : ",\n")
        .append(item.dump(-1, ' ', false, Json::error_handler_t::replace));
}

class CocoWriter final : public DatasetWriter {
public:
    CocoWriter(fs::path folder, const ClassNames& classes) : folder_(std::move(folder)) {
        createFolder(folder_ / "images");
        for (const auto& [label, name] : classes)
            append(categories_, {{"id", label}, {"name", name}, {"supercategory", "object"}});
    }

    void addFrame(uint64_t frame, const std::vector<Measurement>& measurements) override {
        std::vector<Shot> shots;
        UniqueFileNames stems;
        for (const Measurement& measurement : measurements) {
            for (const Reading& reading : measurement.readings) {
                if (const auto* boxes = std::get_if<BoxesReading>(&reading.data)) {
                    // What stands before "_boxes" tells the cameras of one sensor apart.
                    const std::string stream = replaceAll("_" + reading.name, "_boxes", "");
                    shots.push_back(
                        {measurement.sensorName,
                         fmt::format("{}_{:06}.png", stems.take(measurement.sensorName + stream), frame),
                         boxes});
                }
            }
        }
        parallelFor(shots.size(), [&](size_t i) {
            writeFile(folder_ / "images" / shots[i].fileName, encodePng(shots[i].reading->picture));
        });
        for (const Shot& shot : shots)
            addImage(frame, shot);
    }

    void finish() override {
        writeFile(folder_ / "annotations.json",
                  fmt::format("{{\n\"info\": {{\"description\": \"Rendered by Rigsight\", \"version\": "
                              "\"1\"}},\n\"licenses\": [],\n"
                              "\"categories\": [{}\n],\n\"images\": [{}\n],\n\"annotations\": [{}\n]\n}}\n",
                              categories_, images_, annotations_));
    }

private:
    struct Shot {
        std::string sensor;
        std::string fileName;
        const BoxesReading* reading;
    };

    void addImage(uint64_t frame, const Shot& shot) {
        const Image<LabelPixel>& masks = *shot.reading->masks;
        append(images_, {{"id", ++imageCount_},
                         {"file_name", "images/" + shot.fileName},
                         {"width", masks.width()},
                         {"height", masks.height()},
                         {"sensor", shot.sensor},
                         {"frame", frame}});
        const MaskRuns runs(masks);
        const auto rounded = [](double pixels) { return std::round(pixels * 100) / 100; };
        for (const Box& box : shot.reading->boxes) {
            const Vec2 low = box.pixels.min().unaryExpr(rounded);
            const Vec2 size = (box.pixels.max().unaryExpr(rounded) - low).unaryExpr(rounded);
            append(annotations_,
                   {{"id", ++annotationCount_},
                    {"image_id", imageCount_},
                    {"category_id", box.id.label},
                    {"bbox", {low.x(), low.y(), size.x(), size.y()}},
                    {"area", box.visiblePixels},
                    {"iscrowd", 0},
                    {"segmentation",
                     {{"size", {masks.height(), masks.width()}}, {"counts", cocoRunString(runs.of(box.id))}}},
                    {"model", box.model}});
        }
    }

    fs::path folder_;
    std::string categories_, images_, annotations_; ///< The items of each JSON list.
    uint64_t imageCount_ = 0;
    uint64_t annotationCount_ = 0;
};

} // namespace

std::string cocoRunString(const std::vector<int64_t>& runs) {
    std::string text;
    for (size_t i = 0; i < runs.size(); ++i) {
        // A difference from the run two back, in signed groups of five bits with a sixth for "more".
        int64_t rest = runs[i] - (i > 2 ? runs[i - 2] : 0);
        for (bool more = true; more;) {
            const int64_t group = rest & 0x1F;
            rest >>= 5;
            more = rest != ((group & 0x10) != 0 ? -1 : 0);
            text += static_cast<char>('0' + group + (more ? 0x20 : 0));
        }
    }
    return text;
}

std::unique_ptr<DatasetWriter> openCoco(const fs::path& folder, const ClassNames& classes) {
    return std::make_unique<CocoWriter>(folder, classes);
}

} // namespace rigsight
