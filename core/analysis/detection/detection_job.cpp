#include "core/analysis/detection/detection_job.h"

#include "core/document/document.h"

namespace rigsight {
namespace {

bool seeksBoxes(const DatasetConfig& datasetConfig) {
    return datasetConfig.has("detect/hot_spots") || datasetConfig.has("detect/model");
}

} // namespace

DetectionJob detectionJobFor(const Document& document, const DatasetConfig& datasetConfig,
                             const std::vector<std::string>& cameras, const RenderSchedule& schedule) {
    const World& world = document.world();
    return {observationsOf(document.snapshot().world, document.assets(), datasetConfig,
                           camerasToDetectWith(world, cameras, datasetConfig, document.file()), schedule),
            {datasetConfig, !seeksBoxes(datasetConfig), classesOf(world)}};
}

DetectionJob detectionJobFor(const PlayedStreams& streams, const DatasetConfig& datasetConfig, Replay replay,
                             bool draws) {
    replay.seeksTemperature = datasetConfig.has("detect/hot_spots");
    const auto mayHoldKelvin = [](const auto& stream) {
        const ImageReading image = stream->frame(0).view.image;
        return image.channel == &temperatureChannel ||
               std::holds_alternative<SharedImage<uint16_t>>(image.pixels);
    };
    replay.whiteIsHot = replay.seeksTemperature && std::ranges::none_of(streams, mayHoldKelvin);
    replay.decodes =
        !replay.results || draws || seeksBoxes(datasetConfig) || datasetConfig.has("detect/markers");
    return {observationsOf(streams, replay),
            {datasetConfig, !seeksBoxes(datasetConfig) && !replay.results,
             datasetConfig.has("detect/model") ? classesOf(streams) : std::vector<std::string>()}};
}

std::vector<TextTable> summaryOf(const DetectionJob& job) {
    MarkerTally tally;
    std::vector<TextTable> tables = scoreTablesOf(
        detectInAll(job.observations, job.detectors,
                    [&](const Observation&, const DetectionResults& detected) { tally.add(detected); }));
    tables.push_back(tally.table());
    return tables;
}

} // namespace rigsight
