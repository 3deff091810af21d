// Reads YOLO datasets for playback.

#include "core/base/files/folders.h"
#include "core/base/files/input_guard.h"
#include "core/base/text.h"
#include "core/datasets/files/masks.h"
#include "core/datasets/readers/sources.h"
#include "core/text/yaml/yaml_reader.h"

namespace rigsight {
namespace {

struct YoloSettings {
    std::map<int64_t, std::string> names;
    bool keypoints = false;
};

/// Returns the path of an image's label file: beside the image if it exists there, or else with the last
/// `images` folder replaced by `labels`.
fs::path yoloLabelsOf(const fs::path& image) {
    std::string file = fs::path(image).replace_extension(".txt");
    if (const size_t at = file.rfind("/images/"); at != std::string::npos && !isFile(file))
        file.replace(at, 8, "/labels/");
    return file;
}

class YoloStream final : public PlayedStream {
public:
    YoloStream(std::string ownName, std::vector<fs::path> images, YoloSettings settings)
        : PlayedStream(std::move(ownName), "yolo"),
          images_(std::move(images)),
          settings_(std::move(settings)) {}

    size_t size() const override { return images_.size(); }
    std::vector<Box> boxes(size_t index) const override {
        return readLabels(index, sizeOfImage(images_.at(index)), nullptr);
    }

    PlayedFrame frame(size_t index) const override {
        const ImageReading image = readImage(images_.at(index));
        Image<LabelPixel> masks(image.width(), image.height(), {0, 0});
        std::vector<Box> boxes = readLabels(index, {image.width(), image.height()}, &masks);
        return {.name = images_[index].filename(),
                .view = {.boxes = std::move(boxes), .image = image, .masks = share(std::move(masks))}};
    }

private:
    std::vector<Box> readLabels(size_t index, const Vec2& size, Image<LabelPixel>* masks) const {
        std::vector<Box> boxes;
        const fs::path file = yoloLabelsOf(images_[index]);
        if (!isFile(file)) // an image without objects needs no label file
            return boxes;
        forEachRow(file, [&](const std::vector<std::string_view>& fields) {
            const std::vector<double> row = numbersOfRow(fields);
            if (row.size() < 5)
                throw Failure({}, "dataset-damaged",
                              "a line must have a class and a box, or a class and a polygon");
            std::vector<Vec2> points;
            for (size_t i = 1; i + 1 < row.size(); i += 2)
                points.emplace_back(row[i] * size.x(), row[i + 1] * size.y());
            Box& box = addPlayedBox(boxes, std::llround(row[0]), settings_.names, {});
            // Rigsight's own labels start at 1
            box.id.label = static_cast<uint16_t>(std::llround(row[0]) + 1);
            if (points.size() == 2 || settings_.keypoints)
                points = {points[0] - points[1] / 2, points[0] + points[1] / 2};
            for (const Vec2& point : points)
                box.pixels.extend(point);
            if (masks && points.size() > 2)
                fillPolygon(points, masks->width(), masks->height(),
                            [&](size_t pixel) { (*masks)[pixel] = box.id; });
        });
        return boxes;
    }

    std::vector<fs::path> images_;
    YoloSettings settings_;
};

/// Returns the images at `place`, which is a folder or a text file that lists images.
std::vector<fs::path> yoloImagesAt(const fs::path& place) {
    std::vector<fs::path> files = filesBelow(place);
    const std::string list = isFile(place) ? readText(place) : "";
    for (const std::string_view line : split(list, '\n'))
        files.push_back(place.parent_path() / trim(line));
    std::erase_if(files, [](const fs::path& file) { return !isImageFile(file); });
    std::ranges::for_each(files, noteInput);
    return files;
}

/// Finds a split's folder or list; empty if it is not found. The YAML's `path` is often from another machine,
/// and Roboflow writes `../train` for a folder beside the file.
fs::path findYoloSet(const fs::path& own, const std::string& root, const std::string& set) {
    for (const fs::path& place :
         {own / root / set, own / set, own / (set.starts_with("../") ? set.substr(3) : set),
          own / fs::path(root).filename() / set})
        if (isFolder(place) || isFile(place))
            return place.lexically_normal();
    return {};
}

PlayedStreams readYoloYaml(const fs::path& file, Diagnostics& problems) {
    const std::string text = readText(file);
    const Yaml root = text.find("names") == std::string::npos ? Yaml::parseForeign("", file)
                                                              : Yaml::parseForeign(text, file);
    PlayedStreams streams;
    if (!root.isMap() || !root["names"])
        return streams;
    YoloSettings settings{.keypoints = static_cast<bool>(root["kpt_shape"])};
    if (root["names"].isMap())
        for (const auto& [index, name] : root["names"].entries())
            settings.names[std::strtoll(index.c_str(), nullptr, 10)] = name.text("");
    else
        for (int64_t index = 0; const Yaml& name : root["names"].items())
            settings.names[index++] = name.text("");
    std::set<fs::path> seen;
    for (const std::string name : {"train", "val", "test"}) {
        std::vector<fs::path> images;
        for (const Yaml& set :
             root[name].isList() || !root[name] ? root[name].items() : std::vector{root[name]}) {
            const fs::path place =
                findYoloSet(fs::absolute(file).parent_path(), root["path"].text(""), set.text());
            if (place.empty())
                problems.warning(set.where(), "resource-not-found",
                                 "cannot find the images at " + inQuotes(set.text()));
            else if (seen.insert(place).second)
                std::ranges::move(yoloImagesAt(place), std::back_inserter(images));
        }
        if (!images.empty())
            streams.push_back(std::make_shared<YoloStream>(name, std::move(images), settings));
    }
    return streams;
}

} // namespace

PlayedStreams readYolo(const fs::path& path, Diagnostics& problems) {
    for (const fs::path& file : isFolder(path) ? entriesOf(path) : std::vector{path})
        if (file.extension() == ".yaml" || file.extension() == ".yml")
            if (PlayedStreams streams = readYoloYaml(file, problems); !streams.empty())
                return streams;
    if (!isFile(path / "classes.txt") && !(isFolder(path / "images") && isFolder(path / "labels")))
        return {};
    YoloSettings settings;
    // a killed recording has no data.yaml yet
    for (int64_t index = 0; const auto& entry : classNamesAround(path))
        settings.names[index++] = entry.second;
    const std::string names = isFile(path / "classes.txt") ? readText(path / "classes.txt") : "";
    for (int64_t index = 0; const std::string_view name : split(names, '\n'))
        if (++index; !trim(name).empty())
            settings.names[index - 1] = trim(name);
    return {std::make_shared<YoloStream>(
        "", yoloImagesAt(fs::absolute(isFolder(path / "images") ? path / "images" : path)), settings)};
}

} // namespace rigsight
