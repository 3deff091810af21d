#pragma once

#include "core/perception/marks.h"
#include "core/perception/recall.h"

namespace rigsight {

class Network;

/// What the detectors made of one picture.
struct Findings {
    std::string sensor;
    std::vector<MarkerDetection> markers;
    std::map<std::string, Verdict> verdicts; ///< By detector: `hot_spots`, `model` or `results`.
    std::vector<Mark> marks;
    std::set<int> unsoughtIds; ///< Of markers that were read, and that the settings leave out.
};

/// A score for each detector of boxes, over many pictures.
class Scorers {
public:
    /// With no `truth`, the detections are only listed and drawn.
    void add(const std::string& detector, std::optional<std::vector<TrueBox>> truth,
             std::vector<Detection> detections, Findings& findings);
    const std::map<std::string, Scorer>& all() const { return scorers_; }
    const RecallBands& recallOf(const std::string& detector) const { return recalls_.at(detector); }

private:
    std::map<std::string, Scorer> scorers_;
    std::map<std::string, RecallBands> recalls_;
};

/// Those that a recipe's `detect` asks for. They see only the picture. Threads may share it.
class Detectors {
public:
    /// With `insistsOnMarkers`, markers are sought also where none is known of. `classes` name a network's
    /// when nothing else does. Throws Failure.
    Detectors(Recipe recipe, bool insistsOnMarkers, std::vector<std::string> classes = {});

    const MarkerSettings& markerSettings() const { return markers_; }
    bool seeksHotSpots() const { return recipe_.has("detect/hot_spots"); }
    /// `scene` is null for a recording.
    Findings look(const Sighting& sighting, const Scene* scene, Scorers& scorers) const;

private:
    Recipe recipe_;
    MarkerSettings markers_;
    bool insistsOnMarkers_;
    std::shared_ptr<const Network> network_;
    std::vector<std::string> classes_;
};

/// With those sections off.
Recipe without(Recipe recipe, std::initializer_list<const char*> sections);

} // namespace rigsight
