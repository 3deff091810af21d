#include "core/analysis/fit/real_recording.h"

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/datasets/files/image_files.h"
#include "core/ros/bags/bag.h"
#include <regex>

namespace rigsight {
namespace {

constexpr const char* nothingToFit = "there are no camera images here, and no IMU readings in a bag or under "
                                     "a heading such as t,gx,gy,gz,ax,ay,az";

bool mentionsAnyOf(const std::string& text, std::string_view words) {
    return std::ranges::any_of(splitWords(words),
                               [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

/// Returns nullopt for an image that no sensor took, such as a mask. `folder` is that of loose files.
std::optional<Modality> guessKindOf(const PlayedStream& stream, const std::string& folder,
                                    Diagnostics& problems) {
    static const std::regex derived(
        "(^|[^a-z])(mask|label|instances|overlay|display|segment|coloured|disparity|normals|flow)");
    const std::string name = toLower(stream.name);
    if (std::regex_search(name, derived))
        return std::nullopt;
    const ImageReading image = stream.frame(0).view.image;
    if (isEightBitImage(image))
        return Modality::Image;
    if (std::holds_alternative<SharedImage<Vec3f>>(image.pixels))
        return std::nullopt;
    for (const std::string& text : {name, toLower(folder)}) {
        if (image.channel == &temperatureChannel ||
            mentionsAnyOf(text, "thermal lepton boson flir radiometric kelvin"))
            return Modality::Thermal;
        if (mentionsAnyOf(text, "depth"))
            return Modality::Depth;
    }
    if (image.channel == &depthChannel)
        return Modality::Depth;
    if (mentionsAnyOf(name, "infra /ir/ rgb mono"))
        return Modality::Image;
    // A thermal image has no holes, and spans a small part of a level that would be too far for depth.
    const auto [lowest, highest] = std::ranges::minmax(image.as<uint16_t>().pixels());
    const bool isThermal = lowest > std::max(0.75 * highest, 7000.0);
    problems.note({}, "kind-guessed",
                  inQuotes(stream.name) + " is taken as " + (isThermal ? "thermal" : "depth") +
                      " images; give their kind if that is wrong");
    return isThermal ? Modality::Thermal : Modality::Depth;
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
    if (const auto skipped = std::ranges::find(problems, Severity::Warning, &Diagnostic::severity);
        isFile(path) && skipped != problems.end() && skipped->where.file == path)
        throw Failure(skipped->where, skipped->code, skipped->message);
    try {
        streams = openAllStreams(path, problems);
    } catch (const Failure& failure) {
        const std::string& code = failure.diagnostic().code;
        if (code != "bag-not-drawable" && (code != "format-unknown" || !bagFilesAt(path).empty()))
            throw;
        throw Failure({path.string()}, "format-unknown", nothingToFit);
    }
    // A recording in several formats holds each sensor several times.
    const std::string format = streams.front()->format;
    std::erase_if(streams, [&](const auto& stream) { return isDataset && stream->format != format; });
    return streams;
}

} // namespace

std::vector<std::string> modalityNames() {
    return {"depth", "image", "thermal", "imu"};
}

Image<float> RealStream::valuesOf(const ImageReading& image) const {
    const bool isDepth = kind == Modality::Depth;
    const auto checked = [&](float value) {
        return std::isfinite(value) && (value > 0 || !isDepth) ? value : NAN;
    };
    if (std::holds_alternative<SharedImage<float>>(image.pixels))
        return mapPixels<float>(image.as<float>(), checked);
    if (std::holds_alternative<SharedImage<uint16_t>>(image.pixels))
        return mapPixels<float>(image.as<uint16_t>(), [&](uint16_t count) {
            return checked(static_cast<float>(count * unitsPerCount));
        });
    if (kind != Modality::Image || !isEightBitImage(image))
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
        std::optional<Modality> kind = isImuStream(*stream) ? std::optional(Modality::Imu) : std::nullopt;
        if (stream->kind == PlayedStream::Kind::Images && options.kind != Modality::Imu)
            kind = options.kind ? options.kind : guessKindOf(*stream, folder, problems);
        const double usual = kind == Modality::Depth ? 0.001 : 0.01;
        const double scale = options.unitsPerCount > 0 ? options.unitsPerCount : usual;
        if (kind)
            streams.push_back({stream, *kind, kind == Modality::Image ? 1 / 257.0 : scale});
    }
    if (streams.empty())
        throw Failure({path.string()}, "format-unknown", nothingToFit);
    std::ranges::stable_sort(streams, {}, &RealStream::kind);
    return streams;
}

} // namespace rigsight
