// The YOLO dataset format: bounding boxes and segmentation polygons.

#include "core/datasets/files/masks.h"
#include "core/datasets/writers/writers.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string yoloLine(size_t index, const std::vector<Vec2>& pairs, const Vec2& size) {
    std::string line = std::to_string(index);
    for (const Vec2& pair : pairs)
        line += fmt::format(" {:.6f} {:.6f}", pair.x() / size.x(), pair.y() / size.y());
    return line + "\n";
}

// A YOLO label folder holds either boxes or polygons, so the polygons go in a second dataset that shares the
// images.
void addYolo(const DatasetSetup& setup, const Instant& instant, FrameFiles& files) {
    const std::string split = instant.heldOut ? "val" : splitOrTrain(instant.split);
    instant.forEachTrainingImage([&](const SensorSample& sample, const AnnotatedImage& annotated) {
        const std::string name = split + "/" + imageNameOf(sample, annotated);
        const Vec2 size(annotated.image.width(), annotated.image.height());
        for (const std::string folder : {"images/", "segment/images/"})
            files.addImage(folder + name, annotated.image, eightBitStyleOf(sample, setup.jpeg));
        std::string boxes;
        std::string polygons;
        for (uint16_t number = 1; const Annotation& object : annotated.objects) {
            const size_t index = setup.facts.indexOf(object.box.id.label);
            boxes += yoloLine(index, {object.box.pixels.center(), object.box.pixels.sizes()}, size);
            if (const auto outline = outlineOf(*annotated.instances, number++, object.box.pixels);
                !outline.empty())
                polygons += yoloLine(index, outline, size);
        }
        files.add("labels/" + name + ".txt", std::move(boxes));
        files.add("segment/labels/" + name + ".txt", std::move(polygons));
        files.keep(split, "");
    });
}

void finishYolo(const DatasetMetadata& facts, const SpooledParts& parts, const fs::path& folder) {
    const std::vector<std::string> used = parts.keys();
    const auto has = [&](const std::string& split) { return std::ranges::count(used, split) > 0; };
    const auto lineFor = [&](const std::string& key, const std::string& split) {
        return key + (has(split) ? ": images/" + split : ":") + "\n";
    };
    // Without a `path` key, folders are relative to this file. Ultralytics requires the keys `train` and
    // `val`.
    std::string text = lineFor("train", "train") + lineFor("val", has("val") ? "val" : "test") +
                       (has("test") ? lineFor("test", "test") : "");
    text += fmt::format("nc: {}\nnames:{}\n", facts.classes.size(), facts.classes.empty() ? " {}" : "");
    for (size_t index = 0; const auto& entry : facts.classes)
        text += fmt::format("  {}: {}\n", index++, yamlQuoted(entry.second));
    for (const fs::path& own : {folder, folder / "segment"})
        streamFile(own / "data.yaml", [&](FileWriter& file) { file.add(text); });
}

} // namespace

DatasetFormat yoloFormat() {
    return {.name = "yolo",
            .title = "YOLO boxes and polygons",
            .open = openPlain<addYolo>,
            .finish = finishYolo,
            .needsValidation = true};
}

} // namespace rigsight
