// Reads the folders that Gazebo's `<save>` writes, and plain folders of images, for playback.

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/readers/sources.h"

namespace rigsight {
namespace {

/// Reads a Gazebo label map, which has the class in all three channels, or the class in blue and the instance
/// in red and green.
Image<LabelPixel> savedLabelsIn(const fs::path& file) {
    const ImageReading map = readImage(file);
    if (!std::holds_alternative<SharedImage<Rgb8>>(map.pixels))
        throw Failure({file.string()}, "dataset-damaged", "a map of labels must have three channels");
    const bool semantic =
        std::ranges::all_of(map.as<Rgb8>().pixels(), [](Rgb8 p) { return p.r == p.b && p.g == p.b; });
    return mapPixels<LabelPixel>(map.as<Rgb8>(), [&](Rgb8 p) {
        return LabelPixel{p.b, static_cast<uint16_t>(semantic ? 1 : p.r + 256 * p.g)};
    });
}

/// The images of a `<save>` folder, each with the annotation files that share its number. A plain folder of
/// images has no annotation files.
class SavedStream final : public PlayedStream {
public:
    SavedStream(std::string ownFormat, fs::path folder, std::vector<fs::path> images)
        : PlayedStream("", std::move(ownFormat)),
          folder_(std::move(folder)),
          images_(std::move(images)),
          names_(classNamesAround(folder_)) {}

    size_t size() const override { return images_.size(); }

    std::vector<Box> boxes(size_t index) const override {
        if (const fs::path csv = fileFor(index, "boxes/boxes", ".csv"); isFile(csv))
            return boxesInTable(csv);
        const fs::path map = fileFor(index, "labels_maps/labels", ".png");
        return isFile(map) ? boxesInMap(savedLabelsIn(map)) : std::vector<Box>();
    }

    PlayedFrame frame(size_t index) const override {
        PlayedFrame frame{.name = images_.at(index).filename(),
                          .view = {.boxes = boxes(index), .image = readImage(images_[index])}};
        if (const fs::path map = fileFor(index, "labels_maps/labels", ".png"); isFile(map))
            frame.view.masks = share(savedLabelsIn(map));
        if (const fs::path info = fileFor(index, "camera_info/camera_info", ".json"); isFile(info))
            frame.calibration = expectingFields(
                {info.string()}, [&] { return calibrationFrom(parseJson(readText(info), info)); });
        if (frame.view.masks && isFile(fileFor(index, "boxes/boxes", ".csv")))
            for (Box& box : frame.view.boxes)
                box.id.instance = 0; // the CSV's order does not match the map's instance numbers
        return frame;
    }

private:
    fs::path fileFor(size_t index, const std::string& start, const std::string& ending) const {
        const std::string stem = images_.at(index).stem();
        return folder_ / (start + "_" + stem.substr(stem.rfind('_') + 1) + ending);
    }

    std::vector<Box> boxesInTable(const fs::path& csv) const {
        std::vector<Box> boxes;
        forEachRow(csv, [&](const std::vector<std::string_view>& fields) {
            if (fields[0] == "label")
                return;
            const std::vector<double> row = numbersOfRow(fields);
            if (row.size() != 5 && row.size() != 10)
                throw Failure({}, "dataset-damaged",
                              "a line must have 5 numbers for a 2D box, or 10 for a 3D one");
            Box& box = addPlayedBox(boxes, std::llround(row[0]), names_, {});
            if (row.size() == 5)
                box.pixels.extend(Vec2(row[1] - row[3] / 2, row[2] - row[4] / 2))
                    .extend(Vec2(row[1] + row[3] / 2, row[2] + row[4] / 2));
            else // a 3D box, converted from OpenGL's view frame
                box.solid = {poseAt(Vec3::Zero(), {pi, 0, 0}) * poseAt(Vec3(&row[1]), Vec3(&row[7])),
                             Vec3(&row[4])};
        });
        return boxes;
    }

    std::vector<Box> boxesInMap(const Image<LabelPixel>& labels) const {
        std::vector<Box> boxes;
        for (const auto& [id, box] : boundsOfLabels(labels))
            addPlayedBox(boxes, id.first, names_, box).id.instance = id.second;
        return boxes;
    }

    fs::path folder_;
    std::vector<fs::path> images_;
    std::map<int64_t, std::string> names_;
};

} // namespace

PlayedStreams readGazeboSave(const fs::path& path, Diagnostics& /*problems*/) {
    if (!isFolder(path / "boxes") && !isFolder(path / "labels_maps")) {
        // A plain camera's files are named `model::link::sensor_0.png`, with `__` where colons are not
        // allowed.
        std::vector<fs::path> images = imageFilesIn(path);
        const std::string first = images.empty() ? "" : replaceAll(images[0].filename().string(), "::", "__");
        if (first.find("__") == first.rfind("__"))
            return {};
        return {std::make_shared<SavedStream>("gazebo", path, std::move(images))};
    }
    return {std::make_shared<SavedStream>(
        "gazebo", path, imageFilesIn(path / (isFolder(path / "images") ? "images" : "colored_maps")))};
}

PlayedStreams readImageFolder(const fs::path& path, Diagnostics& /*problems*/) {
    std::vector<fs::path> images = isFile(path) && isImageFile(path) ? std::vector{path} : imageFilesIn(path);
    if (images.empty())
        return {};
    return {std::make_shared<SavedStream>("pictures", path, std::move(images))};
}

} // namespace rigsight
