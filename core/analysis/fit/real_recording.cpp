#include "core/analysis/fit/real_recording.h"

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/datasets/files/image_files.h"
#include "core/ros/bags/bag.h"

namespace rigsight {
namespace {

bool mentionsAnyOf(const std::string& text, std::string_view words) {
    return std::ranges::any_of(splitWords(words),
                               [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

/// Returns nullopt for an image that no sensor took, such as a mask. `folder` is that of loose files.
std::optional<RealKind> guessKindOf(const PlayedStream& stream, const std::string& folder) {
    const std::string name = toLower(stream.name);
    if (mentionsAnyOf(name, "mask label instances overlay display segment coloured disparity normals flow"))
        return std::nullopt;
    const ImageReading image = stream.frame(0).view.image;
    if (isEightBitImage(image))
        return RealKind::Image;
    if (std::holds_alternative<SharedImage<Vec3f>>(image.pixels))
        return std::nullopt;
    for (const std::string& text : {name, toLower(folder)}) {
        if (image.channel == &temperatureChannel ||
            mentionsAnyOf(text, "thermal lepton boson flir radiometric kelvin"))
            return RealKind::Thermal;
        if (mentionsAnyOf(text, "depth"))
            return RealKind::Depth;
    }
    if (image.channel == &depthChannel)
        return RealKind::Depth;
    if (mentionsAnyOf(name, "infra /ir/ rgb mono"))
        return RealKind::Image;
    // A thermal image has no holes, and spans a small part of its level.
    const auto [lowest, highest] = std::ranges::minmax(image.as<uint16_t>().pixels());
    return lowest > 0.75 * highest ? RealKind::Thermal : RealKind::Depth;
}

bool isImuStream(const PlayedStream& stream) {
    return stream.kind == PlayedStream::Kind::Values &&
           std::ranges::count(stream.values(0), "linear_acceleration", &PlayedValues::value_type::first) > 0;
}

PlayedStreams realStreamsAt(const fs::path& path, Diagnostics& problems) {
    const bool isDataset = std::ranges::any_of(std::array{"manifest.json", "dataset.json", "frames.jsonl"},
                                               [&](const char* name) { return isFile(path / name); });
    PlayedStreams streams =
        isDataset || !bagFilesAt(path).empty() ? PlayedStreams() : readLooseFiles(path, problems);
    if (!streams.empty())
        return streams;
    try {
        streams = openAllStreams(path, problems);
    } catch (const Failure& failure) {
        if (isDataset || !bagFilesAt(path).empty() || failure.diagnostic().code != "format-unknown")
            throw;
        throw Failure({path.string()}, "format-unknown",
                      "there is no bag, dataset, image or IMU log here; point clouds cannot be fitted");
    }
    // A recording in several formats holds each sensor several times.
    const std::string format = streams.front()->format;
    std::erase_if(streams, [&](const auto& stream) { return isDataset && stream->format != format; });
    return streams;
}

} // namespace

std::vector<std::string> realKindNames() {
    return {"depth", "image", "thermal", "imu"};
}

Image<float> RealStream::valuesOf(const ImageReading& image) const {
    const bool isDepth = kind == RealKind::Depth;
    const auto checked = [&](float value) {
        return std::isfinite(value) && (value > 0 || !isDepth) ? value : NAN;
    };
    if (std::holds_alternative<SharedImage<float>>(image.pixels))
        return mapPixels<float>(image.as<float>(), checked);
    if (std::holds_alternative<SharedImage<uint16_t>>(image.pixels))
        return mapPixels<float>(image.as<uint16_t>(), [&](uint16_t count) {
            return checked(static_cast<float>(count * unitsPerCount));
        });
    if (kind != RealKind::Image || !isEightBitImage(image))
        throw Failure({}, "format-unknown",
                      inQuotes(source->name) +
                          " does not have the 16-bit or float images that depth and temperature need");
    if (std::holds_alternative<SharedImage<Rgb8>>(image.pixels))
        return mapPixels<float>(image.as<Rgb8>(), [](Rgb8 pixel) { return pixel.g; });
    return mapPixels<float>(image.as<uint8_t>(), [](uint8_t level) { return level; });
}

double RealStream::rate() const {
    const size_t count = std::min<size_t>(source->size(), 5000);
    if (count < 3 || !source->timeOf(0))
        return 0;
    // A pause in the recording does not count.
    const double longest =
        10 * (source->timeOf(count - 1).value() - source->timeOf(0).value()) / static_cast<double>(count - 1);
    double seconds = 0;
    double intervals = 0;
    for (size_t i = 1; i < count; ++i)
        if (const double interval = source->timeOf(i).value() - source->timeOf(i - 1).value();
            interval < longest) {
            seconds += interval;
            ++intervals;
        }
    return seconds > 0 ? intervals / seconds : 0;
}

std::vector<size_t> RealStream::spread(size_t count) const {
    std::vector<size_t> indices(std::min(count, source->size()));
    for (size_t i = 0; i < indices.size(); ++i)
        indices[i] = i * source->size() / indices.size();
    return indices;
}

std::vector<RealStream> openRealRecording(const fs::path& path, const RealOptions& options,
                                          Diagnostics& problems) {
    const PlayedStreams all = realStreamsAt(path, problems);
    PlayedStreams chosen = options.streams.empty() ? all : PlayedStreams();
    for (const std::string& name : options.streams)
        for (const auto& stream : streamsNamed(all, name, path.string()))
            if (std::ranges::count(chosen, stream) == 0)
                chosen.push_back(stream);
    const fs::path whole = canonicalPath(path);
    const std::string folder = (isFolder(whole) ? whole : whole.parent_path()).filename().string();
    std::vector<RealStream> streams;
    for (const auto& stream : chosen) {
        std::optional<RealKind> kind = isImuStream(*stream) ? std::optional(RealKind::Imu) : std::nullopt;
        if (stream->kind == PlayedStream::Kind::Images && options.kind != RealKind::Imu)
            kind = options.kind ? options.kind : guessKindOf(*stream, folder);
        const double usual = kind == RealKind::Depth ? 0.001 : 0.01;
        const double ofMeasures = options.unitsPerCount > 0 ? options.unitsPerCount : usual;
        if (kind)
            streams.push_back({stream, *kind, kind == RealKind::Image ? 1 / 257.0 : ofMeasures});
    }
    if (streams.empty())
        throw Failure({path.string()}, "format-unknown",
                      "the recording has no camera's images and no IMU's readings");
    std::ranges::stable_sort(streams, {}, &RealStream::kind);
    return streams;
}

} // namespace rigsight
