#pragma once

#include "core/perception/overlay_marks.h"
#include "core/perception/recall.h"

namespace rigsight {

class Network;

/// What the detectors made of one image.
struct DetectorOutput {
    std::string sensor;
    std::vector<MarkerDetection> markers;
    std::map<std::string, MatchResult> matchResults; ///< By detector: `hot_spots`, `model` or `results`.
    std::vector<Mark> marks;
    std::set<int> unsoughtIds; ///< Of markers that were read, and that the settings leave out.
};

/// A score for each detector of boxes, over many images.
class Scorers {
public:
    /// With no `truth`, the detections are only listed and drawn.
    void add(const std::string& detector, std::optional<std::vector<GroundTruthBox>> truth,
             std::vector<Detection> detections, DetectorOutput& findings);
    const std::map<std::string, Scorer>& all() const { return scorers_; }
    const RecallBands& recallOf(const std::string& detector) const { return recalls_.at(detector); }

private:
    std::map<std::string, Scorer> scorers_;
    std::map<std::string, RecallBands> recalls_;
};

/// Those that a configuration's `detect` asks for. They see only the image. Threads may share it.
class Detectors {
public:
    /// With `insistsOnMarkers`, markers are sought also where none is known of. `classes` name a network's
    /// when nothing else does. Throws Failure.
    Detectors(DatasetConfig datasetConfig, bool insistsOnMarkers, std::vector<std::string> classes = {});

    const MarkerSettings& markerSettings() const { return markers_; }
    bool seeksHotSpots() const { return datasetConfig_.has("detect/hot_spots"); }
    /// `scene` is null for a recording.
    DetectorOutput look(const CameraObservation& cameraObservation, const Scene* scene,
                        Scorers& scorers) const;

private:
    DatasetConfig datasetConfig_;
    MarkerSettings markers_;
    bool insistsOnMarkers_;
    std::shared_ptr<const Network> network_;
    std::vector<std::string> classes_;
};

/// With those sections off.
DatasetConfig without(DatasetConfig datasetConfig, std::initializer_list<const char*> sections);

} // namespace rigsight
