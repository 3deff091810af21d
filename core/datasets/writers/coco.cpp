#include "core/base/text.h"
#include "core/datasets/image_files.h"
#include "core/datasets/json.h"
#include "core/datasets/masks.h"
#include "core/datasets/road_json.h"
#include "core/datasets/writers/writers.h"
#include "core/sensors/false_colour.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// An object's members without its opening brace, so that the ids, which count through the whole dataset, can
/// be put before them at the end.
std::string membersOf(const Json& object) {
    return textOf(object).substr(1);
}

/// As a colour, it tells neighbours apart.
uint32_t segmentIdOf(uint32_t number) {
    return number * 0x9E3779U & 0xFFFFFFU;
}

Json cocoBoxOf(const Eigen::AlignedBox2d& box) {
    const auto rounded = [](double pixels) { return std::round(pixels * 100) / 100; };
    const Vec2 low = box.min().unaryExpr(rounded);
    const Vec2 size = (box.max().unaryExpr(rounded) - low).unaryExpr(rounded);
    return {low.x(), low.y(), size.x(), size.y()};
}

/// A panoptic segment's box holds its own pixels, also where the camera gives full boxes.
Eigen::AlignedBox2d boundsOfRuns(const std::vector<int64_t>& runs, int height) {
    Eigen::AlignedBox2d bounds;
    int64_t at = 0;
    for (size_t i = 0; i < runs.size(); at += runs[i++]) {
        if (i % 2 == 0)
            continue;
        const int64_t last = at + runs[i] - 1;
        const bool wraps = at / height != last / height;
        using Corner = Eigen::Matrix<int64_t, 2, 1>;
        bounds.extend(Corner(at / height, wraps ? 0 : at % height).cast<double>())
            .extend(Corner(last / height + 1, wraps ? height : last % height + 1).cast<double>());
    }
    return bounds;
}

void addCoco(const DatasetSetup& setup, const Instant& instant, FrameFiles& files) {
    instant.forEachTrainingShot([&](const Firing& firing, const Shot& shot) {
        const std::string name = pictureName(firing, shot);
        const int height = shot.instances->height();
        Json image{{"file_name", files.addPicture("images/" + name, shot.picture,
                                                  {.jpeg = setup.jpeg, .encoding = firing.sensor->encoding})},
                   {"width", shot.instances->width()},
                   {"height", height},
                   {"sensor", firing.sensor->name},
                   {"frame", firing.number}};
        if (shot.picture.meaning == ImageReading::Meaning::Depth)
            image["depth_scale"] = std::holds_alternative<SharedImage<float>>(shot.picture.pixels)
                                       ? firing.sensor->encoding.depthScale(finestCocoDepthScale)
                                       : shot.picture.unitsPerCount * 1000;
        if (shot.picture.meaning == ImageReading::Meaning::Heat)
            image["kelvin_scale"] = shot.picture.unitsPerCount;
        if (const std::string mask = "lane_masks/" + name + ".png"; shot.road) {
            files.addLater(mask, [road = shot.road] { return encodePng({.pixels = road->areas}); });
            image.update({{"lane_mask", mask}, {"lanes", lanesJsonOf(*shot.road)}});
        }
        files.keep("image", membersOf(image));
        const auto runs = runLengthsOf(*shot.instances, shot.objects.size());
        std::string annotations;
        Json segments = Json::array();
        for (uint32_t i = 0; i < runs.size(); ++i) {
            const Box& box = shot.objects[i].box;
            Json annotation{
                {"category_id", box.id.label},
                {"bbox", cocoBoxOf(box.pixels)},
                {"area", box.visiblePixels},
                {"iscrowd", 0},
                {"segmentation",
                 {{"size", {height, shot.instances->width()}}, {"counts", cocoRunString(runs[i])}}},
                {"model", box.model}};
            if (shot.road)
                annotation["ground_point"] = groundPointJsonOf(box);
            annotations += membersOf(annotation) + "\n";
            segments.push_back({{"id", segmentIdOf(i + 1)},
                                {"category_id", box.id.label},
                                {"area", box.visiblePixels},
                                {"bbox", cocoBoxOf(boundsOfRuns(runs[i], height))},
                                {"iscrowd", 0}});
        }
        files.keep("annotations", std::move(annotations));
        files.keep("panoptic", membersOf({{"file_name", name + ".png"}, {"segments_info", segments}}));
        files.addMadeFrom(
            "panoptic/" + name + ".png", shot.instances.get(), "segments", [instances = shot.instances] {
                return encodePng({.pixels = share(mapPixels<Rgb8>(*instances, [](uint16_t number) {
                                      const uint32_t id = segmentIdOf(number);
                                      return Rgb8{static_cast<uint8_t>(id), static_cast<uint8_t>(id >> 8U),
                                                  static_cast<uint8_t>(id >> 16U)};
                                  }))});
            });
    });
}

/// `only` is a split, or empty for all.
void writeCoco(FileWriter& file, const DatasetFacts& facts, const KeptParts& parts, bool panoptic,
               const std::string& only) {
    const char* separator = "";
    const auto beginList = [&](const std::string& text) {
        file.add(text);
        separator = "\n";
    };
    const auto addItem = [&](const std::string& split, const std::string& item) {
        if (only.empty() || split == only)
            file.add(std::exchange(separator, ",\n") + item);
    };
    beginList("{\n\"info\": {\"description\": \"Rendered by Rigsight\", \"version\": \"1\"},\n\"licenses\": "
              "[],\n\"categories\": [");
    for (const auto& [label, name] : facts.classes) {
        Json category{{"id", label}, {"name", name}, {"supercategory", "object"}};
        if (const Rgb8 colour = colourOf({label, 1}); panoptic)
            category.update({{"isthing", 1}, {"color", {colour.r, colour.g, colour.b}}});
        addItem(only, textOf(category));
    }
    beginList("\n],\n\"images\": [");
    uint64_t image = 0;
    parts.forEach("image", [&](const std::string& split, const std::string& members) {
        addItem(split, fmt::format("{{\"id\":{},{}", ++image, members));
    });
    beginList("\n],\n\"annotations\": [");
    image = 0;
    uint64_t annotation = 0;
    parts.forEach(panoptic ? "panoptic" : "annotations", [&](const std::string& own,
                                                             const std::string& lines) {
        ++image;
        for (const std::string_view members : split(lines, '\n'))
            if (!members.empty())
                addItem(own,
                        fmt::format("{{{}\"image_id\":{},{}",
                                    panoptic ? "" : fmt::format("\"id\":{},", ++annotation), image, members));
    });
    file.add("\n]\n}\n");
}

void finishCoco(const DatasetFacts& facts, const KeptParts& parts, const fs::path& folder) {
    createFolder(folder / "images");
    std::vector<std::string> splits = facts.splits;
    splits.emplace_back();
    for (const std::string& split : splits)
        for (const bool panoptic : {false, true})
            streamFile(folder / fmt::format("{}{}{}.json", panoptic ? "panoptic" : "annotations",
                                            split.empty() ? "" : "_", split),
                       [&](FileWriter& file) { writeCoco(file, facts, parts, panoptic, split); });
}

} // namespace

DatasetFormat cocoFormat() {
    return {.name = "coco",
            .title = "COCO boxes, masks and panoptic segments",
            .open = openPlain<addCoco>,
            .finish = finishCoco};
}

} // namespace rigsight
