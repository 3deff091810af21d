#pragma once

// What the readers of formats share. All of it throws Failure.

#include "core/datasets/readers/playback.h"
#include "core/render/assets/codecs.h"
#include "core/text/json.h"

namespace rigsight {

/// Real numbers are taken for depth.
ImageReading readImage(const fs::path& file, Decoding decoding = Decoding::Upright);
ImageReading decodeImage(std::string_view bytes, const std::string& file,
                         Decoding decoding = Decoding::AsStored);
Vec2 sizeOfImage(const fs::path& file);
std::vector<fs::path> imageFilesIn(const fs::path& folder);

/// In UTF-8, with plain line ends.
std::string readText(const fs::path& file);
/// Calls `take` with the fields of each line that has any. A line that it throws at is named.
void forEachRow(const fs::path& file, const std::function<void(const std::vector<std::string_view>&)>& take);
std::vector<double> numbersOfRow(std::span<const std::string_view> fields);

/// Some tools write COCO's ids as text.
std::string cocoIdOf(const Json& id);

/// With ROS's names, in either case. Empty for a camera that was never calibrated.
std::optional<Calibration> calibrationFrom(const Json& info);

/// From the `lanes` of a frame and the file of its lane mask, which is left out if it is missing or does not
/// fit the image.
std::shared_ptr<const RoadView> readRoadView(const Json& lanes, const fs::path& mask,
                                             const ImageReading& image);

/// The names of the labels, from the manifest of the recording of Rigsight's that `path` is in, if any.
std::map<int64_t, std::string> classNamesAround(const fs::path& path);

/// The next box of a frame, as the object of that number.
Box& addPlayedBox(std::vector<Box>& boxes, int64_t label, const std::map<int64_t, std::string>& names,
                  const Eigen::AlignedBox2d& pixels);

/// Turns the exceptions of JSON that lacks something into a Failure that names the place.
template <typename Work>
auto expectingFields(const SourceLocation& where, Work work) {
    try {
        return work();
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        throw Failure(where, "dataset-damaged",
                      "a field is missing or of the wrong kind: " +
                          std::string(cause.substr(cause.find("] ") + 2)));
    }
}

} // namespace rigsight
