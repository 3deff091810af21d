#pragma once

#include "core/perception/marks.h"

namespace rigsight {

class Network;

/// What the detectors made of one picture.
struct Findings {
    std::string sensor;
    std::vector<MarkerDetection> markers;
    std::map<std::string, Verdict> verdicts; ///< By detector: `hot_spots`, `model` or `results`.
    std::vector<Mark> marks;
};

/// A score for each detector of boxes, over many pictures.
class Scorers {
public:
    void add(const std::string& detector, std::vector<TrueBox> truth, std::vector<Detection> detections,
             Findings& findings);
    const std::map<std::string, Scorer>& all() const { return scorers_; }

private:
    std::map<std::string, Scorer> scorers_;
};

/// Those that a recipe's `detect` asks for. They see only the picture. Threads may share it.
class Detectors {
public:
    /// With `insistsOnMarkers`, markers are sought also where none is known of. `classes` name a network's
    /// when nothing else does. Throws Failure.
    Detectors(Recipe recipe, bool insistsOnMarkers, std::vector<std::string> classes = {});

    const MarkerSettings& markerSettings() const { return markers_; }
    /// `scene` is null for a recording.
    Findings look(const Sighting& sighting, const Scene* scene, Scorers& scorers) const;

private:
    Recipe recipe_;
    MarkerSettings markers_;
    bool insistsOnMarkers_;
    std::shared_ptr<const Network> network_;
    std::vector<std::string> classes_;
};

} // namespace rigsight
