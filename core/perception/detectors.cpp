#include "core/perception/detectors.h"

#include "core/perception/hot_spots.h"
#include "core/perception/networks/network.h"
#include "core/sensors/display/false_colour.h"

#include <mutex>

namespace rigsight {
namespace {

/// Caches the last network, because every change of a setting asks for it again and loading takes seconds.
std::shared_ptr<const Network> networkIn(const fs::path& file, int side) {
    static std::mutex mutex;
    static std::tuple<fs::path, int, fs::file_time_type> lastAsked;
    static std::shared_ptr<const Network> last;
    std::error_code ignored;
    const std::tuple asked{file, side, fs::last_write_time(file, ignored)};
    const std::scoped_lock lock(mutex);
    if (!last || asked != lastAsked) {
        last = std::make_shared<const Network>(file, side);
        lastAsked = asked;
    }
    return last;
}

} // namespace

void Scorers::add(const std::string& detector, std::optional<std::vector<GroundTruthBox>> truth,
                  std::vector<Detection> detections, DetectorOutput& findings) {
    MatchResult& matchResult = findings.matchResults[detector];
    if (truth) {
        Scorer& scorer = scorers_.try_emplace(detector, detector == "hot_spots").first->second;
        matchResult = scorer.add(std::move(*truth), std::move(detections));
    } else {
        matchResult.outcomes.assign(detections.size(), MatchOutcome::NoTruth);
        matchResult.detections = std::move(detections);
    }
    addMarks(matchResult, findings.marks);
}

Detectors::Detectors(DatasetConfig datasetConfig, bool insistsOnMarkers, std::vector<std::string> classes)
    : datasetConfig_(std::move(datasetConfig)),
      markers_(datasetConfig_),
      insistsOnMarkers_(insistsOnMarkers || datasetConfig_.has("detect/markers")),
      classes_(std::move(classes)) {
    if (!datasetConfig_.has("detect/model"))
        return;
    if (!datasetConfig_.has("detect/model/file"))
        datasetConfig_.refuse("detect/model", "needs the file of an ONNX network");
    network_ = networkIn(datasetConfig_.folder("detect/model/file"),
                         static_cast<int>(datasetConfig_.number("detect/model/size")));
    if (datasetConfig_.has("detect/model/classes") || !network_->classes().empty())
        classes_ = datasetConfig_.has("detect/model/classes")
                       ? datasetConfig_.value("detect/model/classes").words
                       : network_->classes();
}

DetectorOutput Detectors::look(const CameraObservation& cameraObservation, const Scene* scene,
                               Scorers& scorers) const {
    DetectorOutput findings{cameraObservation.sensor};
    const ImageReading& image = cameraObservation.image;
    if (image.channel == &colourChannel) {
        const std::vector<GroundTruthMarker> truth =
            scene && !markers_.isOff
                ? groundTruthMarkersIn(*scene, markers_.dictionary ? &*markers_.dictionary : nullptr)
                : cameraObservation.trueMarkers;
        findings.markers =
            detectMarkers(cameraObservation, markers_, truth, insistsOnMarkers_, &findings.unsoughtIds);
        for (const MarkerDetection& marker : findings.markers)
            addMarks(marker, cameraObservation.lens.get(), findings.marks);
        if (network_)
            scorers.add("model", cameraObservation.truth,
                        network_->detect(*falseColour(image).image, classes_,
                                         {datasetConfig_.number("detect/model/confidence"),
                                          datasetConfig_.number("detect/model/overlap")}),
                        findings);
    }
    if (const ImageReading& thermal = cameraObservation.whiteIsHot ? *cameraObservation.whiteIsHot : image;
        thermal.channel == &temperatureChannel && datasetConfig_.has("detect/hot_spots")) {
        const std::vector<std::string>& sought = datasetConfig_.value("detect/hot_spots/classes").words;
        auto truth = cameraObservation.truth;
        if (truth)
            std::erase_if(*truth, [&](const GroundTruthBox& box) {
                return sought.empty() ? !box.isHeated : std::ranges::count(sought, box.className) == 0;
            });
        scorers.add("hot_spots", std::move(truth),
                    findHotSpots(thermal, datasetConfig_.range("detect/hot_spots/temperature"),
                                 datasetConfig_.range("detect/hot_spots/area")),
                    findings);
    }
    if (cameraObservation.results)
        scorers.add("results", cameraObservation.truth, *cameraObservation.results, findings);
    return findings;
}

DatasetConfig without(DatasetConfig datasetConfig, std::initializer_list<const char*> sections) {
    for (const char* section : sections)
        datasetConfig.change({section, "false"});
    return datasetConfig;
}

} // namespace rigsight
