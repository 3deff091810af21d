// Builds observations from recordings, and reads COCO results (see observations.h).

#include "core/analysis/detection/observations.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/readers/sources.h"

#include <fmt/core.h>

#include <numeric>

namespace rigsight {
namespace {

using StreamFrame = std::pair<std::shared_ptr<const PlayedStream>, size_t>;

constexpr double together = 1.0 / 60; ///< Frames within this many seconds count as simultaneous.

void addTo(Observation& all, Observation one) {
    CameraObservation& cameraObservation =
        all.cameraObservations.emplace_back(std::move(one.cameraObservations.front()));
    all.time = all.time ? all.time : one.time;
    // Cameras in separate TF trees have no common world frame.
    const auto isPlaced = [](const CameraObservation& each) { return each.worldFromOptical.has_value(); };
    if (std::ranges::count_if(all.cameraObservations, isPlaced) > 1 &&
        std::ranges::none_of(one.frames, [&](const auto& entry) { return all.frames.contains(entry.first); }))
        cameraObservation.worldFromOptical.reset();
    else
        all.frames.merge(one.frames);
}

std::vector<std::vector<StreamFrame>> inOrderOfTime(const PlayedStreams& streams, double from) {
    std::multimap<double, StreamFrame> timed;
    std::vector<std::vector<StreamFrame>> groups;
    for (const auto& stream : streams)
        for (size_t index = 0; index < stream->size(); ++index) {
            throwIfCancelled();
            if (const auto time = stream->timeOf(index))
                timed.emplace(*time, StreamFrame{stream, index});
            else
                groups.push_back({{stream, index}});
        }
    double start = -INFINITY;
    for (const auto& [time, frame] : timed) {
        if (time - timed.begin()->first < from - 1e-6)
            continue;
        if (time - start >= together ||
            std::ranges::count(groups.back(), frame.first, &StreamFrame::first) > 0) {
            groups.emplace_back();
            start = time;
        }
        groups.back().push_back(frame);
    }
    return groups;
}

std::string cameraOf(const PlayedStream& stream) {
    return stream.format == "native" ? fs::path(stream.name).parent_path().filename().string() : stream.name;
}

/// Orders the frames by image id, which is how COCO's own evaluation breaks ties between equal scores.
std::vector<std::vector<StreamFrame>> inOrderOfIds(const PlayedStreams& streams, const CocoResults& results) {
    std::map<std::pair<int64_t, std::string>, StreamFrame> byId;
    const auto keyOf = [](const std::string& id) {
        return std::pair<int64_t, std::string>(std::strtoll(id.c_str(), nullptr, 10), id);
    };
    for (const auto& stream : streams)
        for (size_t index = 0; index < stream->size(); ++index)
            if (const std::string id = stream->facts(index).imageId;
                !byId.try_emplace(keyOf(id), stream, index).second)
                throw Failure({results.file}, "dataset-damaged",
                              fmt::format("the dataset has several images with the id {}; name the one file "
                                          "of annotations that the results are for",
                                          inQuotes(id)));
    for (const auto& entry : results.byImage)
        if (!byId.contains(keyOf(entry.first)))
            throw Failure({results.file}, "dataset-damaged",
                          fmt::format("it has results for the image {}, which the dataset lacks",
                                      inQuotes(entry.first)));
    std::vector<std::vector<StreamFrame>> groups(byId.size());
    std::ranges::transform(byId, groups.begin(), [](const auto& entry) { return std::vector{entry.second}; });
    return groups;
}

Observation observationOf(const PlayedStream& stream, size_t index, const PlayedFrame& frame,
                          const Replay& replay) {
    FrameMetadata facts = stream.facts(index);
    const std::string camera = cameraOf(stream);
    CameraObservation cameraObservation{camera, frame.view.image, frame.lens(), facts.worldFromOptical};
    cameraObservation.opticalFrame = facts.ownFrame;
    if (replay.seeksTemperature && cameraObservation.image.channel == &colourChannel &&
        std::holds_alternative<SharedImage<uint16_t>>(cameraObservation.image.pixels))
        cameraObservation.image = {&temperatureChannel, cameraObservation.image.pixels, 0.01};
    if (replay.whiteIsHot)
        cameraObservation.whiteIsHot = temperatureOfWhite(cameraObservation.image);
    if (stream.isAnnotated()) {
        std::vector<GroundTruthBox>& truth = cameraObservation.truth.emplace();
        for (const Box& box : stream.boxes(index))
            truth.push_back({box.className, box.pixels,
                             truth.size() < facts.crowds.size() && facts.crowds[truth.size()]});
        std::erase_if(truth, [](const GroundTruthBox& box) { return box.pixels.isEmpty(); });
    }
    for (const FrameMetadata::Marker& marker : facts.markers)
        cameraObservation.trueMarkers.push_back({Dictionary::named(marker.dictionary), marker.id,
                                                 marker.worldFromMarker, marker.size, false, none});
    if (replay.results && !facts.imageId.empty()) {
        const auto found = replay.results->byImage.find(facts.imageId);
        for (Detection& result : cameraObservation.results.emplace(
                 found == replay.results->byImage.end() ? std::vector<Detection>() : found->second))
            result.className = facts.categories.try_emplace(result.className, result.className).first->second;
    }
    facts.frames.emplace(camera, facts.worldFromOptical.value_or(poseAt(Vec3::Constant(NAN))));
    if (!facts.ownFrame.empty())
        facts.frames.emplace(facts.ownFrame, facts.frames.at(camera));
    return {frame.time, {std::move(cameraObservation)}, std::move(facts.frames)};
}

} // namespace

CocoResults::CocoResults(const fs::path& path) : file(path) {
    const Json all = parseJson(readText(path), file);
    const Json& list = all.contains("annotations") ? all["annotations"] : all;
    if (!list.is_array())
        throw Failure({file}, "dataset-damaged",
                      "COCO results are a list, of which each has image_id, category_id, bbox and score");
    for (size_t number = 1; const Json& result : list) {
        try {
            expectingFields({file}, [&] {
                const std::array<double, 4> box = result.at("bbox");
                const Vec2 corner(box[0], box[1]);
                byImage[cocoIdOf(result.at("image_id"))].push_back(
                    {cocoIdOf(result.at("category_id")),
                     {corner, corner + Vec2(box[2], box[3]).cwiseMax(0)},
                     result.value("score", 1.0)});
            });
        } catch (const Failure& failure) {
            throw Failure({file}, "dataset-damaged",
                          fmt::format("in result {}, {}", number, failure.diagnostic().message));
        }
        ++number;
    }
}

PlayedStreams streamsToDetectIn(const PlayedStreams& all, bool results, const std::string& path) {
    const auto rankOf = [&](const std::shared_ptr<PlayedStream>& stream) {
        constexpr std::array<std::string_view, 5> formats{"native", "mcap", "sqlite3", "rosbag", "coco"};
        return results && stream->format == "coco"
                   ? -1
                   : std::ranges::find(formats, stream->format) - formats.begin();
    };
    const std::string format = std::ranges::min(all, {}, rankOf)->format;
    if (results && format != "coco")
        throw Failure({path}, "format-unknown",
                      "results are scored against a COCO dataset, and this has none");
    PlayedStreams chosen;
    std::ranges::copy_if(all, std::back_inserter(chosen), [&](const auto& stream) {
        return stream->format == format && stream->size() > 0 &&
               (results || stream->frame(0).view.image.channel != &depthChannel);
    });
    if (chosen.empty())
        throw Failure({path}, "stream-unknown", "it has no colour or thermal images");
    return chosen;
}

PlayedStreams streamsOfCamera(const PlayedStreams& all, const std::string& name, const std::string& path) {
    PlayedStreams own;
    std::ranges::copy_if(all, std::back_inserter(own),
                         [&](const auto& stream) { return cameraOf(*stream) == name; });
    return own.empty() ? streamsNamed(all, name, path) : own;
}

Observation observationOf(const PlayedStream& stream, size_t index, const PlayedFrame& frame,
                          const Replay& replay, const PlayedStreams& others) {
    Observation all = observationOf(stream, index, frame, replay);
    const auto time = stream.timeOf(index);
    for (const auto& other :
         time&& all.cameraObservations.front().worldFromOptical ? others : PlayedStreams()) {
        if (other->format != stream.format || cameraOf(*other) == cameraOf(stream))
            continue;
        size_t first = 0;
        for (size_t end = other->size(); first < end;) {
            const size_t middle = std::midpoint(first, end);
            if (other->timeOf(middle).value_or(INFINITY) <= *time - together)
                first = middle + 1;
            else
                end = middle;
        }
        if (first < other->size() && other->timeOf(first).value_or(INFINITY) < *time + together)
            addTo(all, observationOf(*other, first, other->frame(first), replay));
    }
    return all;
}

Observations observationsOf(const PlayedStreams& streams, const Replay& replay) {
    const auto groups = std::make_shared<std::vector<std::vector<StreamFrame>>>(
        replay.results ? inOrderOfIds(streams, *replay.results) : inOrderOfTime(streams, replay.from));
    const auto at = [=](size_t number) {
        Observation all;
        for (const auto& [stream, index] : groups->at(number)) {
            const PlayedFrame blank{.view = {.image = {&classChannel, share(Image<LabelPixel>())}}};
            addTo(all, observationOf(*stream, index, replay.decodes ? stream->frame(index) : blank, replay));
        }
        return all;
    };
    return {std::min(groups->size(), replay.frames.value_or(SIZE_MAX)), at,
            std::ranges::all_of(streams, &PlayedStream::isAnnotated)};
}

std::vector<std::string> classesOf(const PlayedStreams& streams) {
    std::map<uint16_t, std::string> byLabel;
    for (const auto& stream : streams)
        for (const StreamStatistics::Class& each : statisticsOf(*stream).classes)
            byLabel[each.label] = each.name;
    std::vector<std::string> names(byLabel.size());
    std::ranges::transform(byLabel, names.begin(), [](const auto& entry) { return entry.second; });
    return names;
}

} // namespace rigsight
