// The Pascal VOC dataset format: bounding boxes and segmentation masks.

#include "core/base/text.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/writers/writers.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr uint8_t vocVoid = 255;

/// Returns VOC's colour map, in which a level's bits go in turn to the top bits of red, green and blue.
std::array<Rgb8, 256> vocPalette() {
    std::array<Rgb8, 256> palette{};
    for (unsigned level = 0; level < palette.size(); ++level) {
        std::array<uint8_t, 3> rgb{};
        for (unsigned bit = 0; bit < 8; ++bit)
            rgb[bit % 3] |= (level >> bit & 1U) << (7 - bit / 3);
        palette[level] = {rgb[0], rgb[1], rgb[2]};
    }
    return palette;
}

bool hasVocMasks(const DatasetMetadata& facts) {
    return facts.classes.size() < vocVoid;
}

std::string vocXmlOf(const DatasetSetup& setup, const AnnotatedImage& annotated, const std::string& file) {
    std::string xml = fmt::format("<annotation>\n  <folder>JPEGImages</folder>\n  <filename>{}</filename>\n"
                                  "  <size><width>{}</width><height>{}</height><depth>{}</depth></size>\n  "
                                  "<segmented>{:d}</segmented>\n",
                                  escapeXml(file), annotated.image.width(), annotated.image.height(),
                                  isEightBitImage(annotated.image) &&
                                          std::holds_alternative<SharedImage<uint8_t>>(annotated.image.pixels)
                                      ? 1
                                      : 3,
                                  hasVocMasks(setup.facts));
    for (const Annotation& object : annotated.objects) {
        const Box& box = object.box;
        const double visible = visibleShareOf(box);
        xml += fmt::format(
            "  <object>\n    <name>{}</name>\n    <pose>Unspecified</pose>\n    <truncated>{:d}</truncated>\n"
            "    <occluded>{:d}</occluded>\n    <difficult>{:d}</difficult>\n"
            "    <bndbox><xmin>{}</xmin><ymin>{}</ymin><xmax>{}</xmax><ymax>{}</ymax></bndbox>\n  "
            "</object>\n",
            escapeXml(box.className), box.amodal->truncation > 0.01, visible < 0.95, visible < 0.2,
            std::floor(box.pixels.min().x()) + 1, std::floor(box.pixels.min().y()) + 1,
            std::ceil(box.pixels.max().x()), std::ceil(box.pixels.max().y()));
    }
    return xml + "</annotation>\n";
}

/// Returns a function that encodes a mask. `levels` has one level for each annotation. An object that was
/// filtered out is void, not background.
std::function<std::string()> vocMaskOf(const AnnotatedImage& annotated, std::vector<uint8_t> levels) {
    return [instances = annotated.instances, labels = annotated.labels, levels = std::move(levels)] {
        Image<uint8_t> mask(instances->width(), instances->height(), 0);
        for (size_t i = 0; i < mask.size(); ++i)
            if ((*labels)[i].instance != 0)
                mask[i] = (*instances)[i] == 0 ? vocVoid : levels[(*instances)[i] - 1];
        return encodePalettePng(mask, vocPalette());
    };
}

void addVoc(const DatasetSetup& setup, const Instant& instant, FrameFiles& files) {
    instant.forEachTrainingImage([&](const SensorSample& sample, const AnnotatedImage& annotated) {
        // Names must have no spaces, because readers split the lists in ImageSets at spaces.
        const std::string name =
            sample.sensor->field +
            asOneField(imageNameOf(sample, annotated).substr(sample.sensor->stem.size()));
        files.addImage("JPEGImages/" + name, annotated.image, eightBitStyleOf(sample, true));
        files.add("Annotations/" + name + ".xml", vocXmlOf(setup, annotated, name + ".jpg"));
        files.keep("names", name + "\n");
        if (!hasVocMasks(setup.facts))
            return;
        std::vector<uint8_t> classes;
        std::vector<uint8_t> objects;
        for (const Annotation& object : annotated.objects) {
            classes.push_back(static_cast<uint8_t>(setup.facts.indexOf(object.box.id.label) + 1));
            objects.push_back(static_cast<uint8_t>(std::min<size_t>(classes.size(), vocVoid)));
        }
        files.addLater("SegmentationClass/" + name + ".png", vocMaskOf(annotated, std::move(classes)));
        files.addLater("SegmentationObject/" + name + ".png", vocMaskOf(annotated, std::move(objects)));
    });
}

std::unique_ptr<DatasetWriter> openVoc(const DatasetSetup& setup, Diagnostics& problems) {
    if (!hasVocMasks(setup.facts))
        problems.warning({}, "limit-exceeded",
                         fmt::format("VOC's masks hold 254 classes and there are {}, so it gets only boxes",
                                     setup.facts.classes.size()));
    return openPlain<addVoc>(setup, problems);
}

void finishVoc(const DatasetMetadata& facts, const SpooledParts& parts, const fs::path& folder) {
    for (const std::string task : {"Main", "Segmentation"}) {
        if (task != "Main" && !hasVocMasks(facts))
            continue;
        for (const std::string& split :
             facts.splits.empty() ? std::vector<std::string>{"train"} : facts.splits)
            joinParts(parts, "names", folder / "ImageSets" / task / (split + ".txt"), {split});
        joinParts(parts, "names", folder / "ImageSets" / task / "trainval.txt", {"train", "val"});
    }
    streamFile(folder / "labels.txt", [&](FileWriter& file) {
        file.add("background\n");
        for (const auto& entry : facts.classes)
            file.add(replaceAll(entry.second, "\n", " ") + "\n");
    });
}

} // namespace

DatasetFormat vocFormat() {
    return {.name = "voc",
            .title = "Pascal VOC boxes and masks",
            .needs = {.amodal = true},
            .open = openVoc,
            .finish = finishVoc};
}

} // namespace rigsight
