#include "core/perception/detectors.h"

#include "core/perception/hot_spots.h"
#include "core/perception/network.h"
#include "core/sensors/false_colour.h"

#include <mutex>

namespace rigsight {
namespace {

/// The last is kept, because every change of a setting asks again and loading takes seconds.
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

void Scorers::add(const std::string& detector, std::optional<std::vector<TrueBox>> truth,
                  std::vector<Detection> detections, Findings& findings) {
    Verdict& verdict = findings.verdicts[detector];
    if (truth) {
        Scorer& scorer = scorers_.try_emplace(detector, detector == "hot_spots").first->second;
        verdict = scorer.add(std::move(*truth), std::move(detections));
        recalls_[detector].add(verdict);
    } else {
        verdict.outcomes.assign(detections.size(), Judgement::NoTruth);
        verdict.detections = std::move(detections);
    }
    addMarks(verdict, findings.marks);
}

Detectors::Detectors(Recipe recipe, bool insistsOnMarkers, std::vector<std::string> classes)
    : recipe_(std::move(recipe)),
      markers_(recipe_),
      insistsOnMarkers_(insistsOnMarkers || recipe_.has("detect/markers")),
      classes_(std::move(classes)) {
    if (!recipe_.has("detect/model"))
        return;
    if (!recipe_.has("detect/model/file"))
        recipe_.refuse("detect/model", "needs the file of an ONNX network");
    network_ =
        networkIn(recipe_.folder("detect/model/file"), static_cast<int>(recipe_.number("detect/model/size")));
    if (recipe_.has("detect/model/classes") || !network_->classes().empty())
        classes_ = recipe_.has("detect/model/classes") ? recipe_.value("detect/model/classes").words
                                                       : network_->classes();
}

Findings Detectors::look(const Sighting& sighting, const Scene* scene, Scorers& scorers) const {
    Findings findings{sighting.sensor};
    const ImageReading& picture = sighting.picture;
    if (picture.meaning == ImageReading::Meaning::Light) {
        const std::vector<TrueMarker> truth =
            scene && !markers_.isOff
                ? trueMarkersIn(*scene, markers_.dictionary ? &*markers_.dictionary : nullptr)
                : sighting.trueMarkers;
        findings.markers = detectMarkers(sighting, markers_, truth, insistsOnMarkers_, &findings.unsoughtIds);
        for (const MarkerDetection& marker : findings.markers)
            addMarks(marker, sighting.lens.get(), findings.marks);
        if (network_)
            scorers.add("model", sighting.truth,
                        network_->detect(*falseColour(picture).image, classes_,
                                         {recipe_.number("detect/model/confidence"),
                                          recipe_.number("detect/model/overlap")}),
                        findings);
    }
    if (const ImageReading& heat = sighting.whiteIsHot ? *sighting.whiteIsHot : picture;
        heat.meaning == ImageReading::Meaning::Heat && seeksHotSpots()) {
        const std::vector<std::string>& sought = recipe_.value("detect/hot_spots/classes").words;
        auto truth = sighting.truth;
        if (truth)
            std::erase_if(*truth, [&](const TrueBox& box) {
                return sought.empty() ? !box.isHeated : std::ranges::count(sought, box.className) == 0;
            });
        scorers.add("hot_spots", std::move(truth),
                    findHotSpots(heat, recipe_.range("detect/hot_spots/temperature"),
                                 recipe_.range("detect/hot_spots/area")),
                    findings);
    }
    if (sighting.results)
        scorers.add("results", sighting.truth, *sighting.results, findings);
    return findings;
}

Recipe without(Recipe recipe, std::initializer_list<const char*> sections) {
    for (const char* section : sections)
        recipe.change({section, "false"});
    return recipe;
}

} // namespace rigsight
