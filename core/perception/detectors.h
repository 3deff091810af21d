#pragma once

// Runs the configured detectors (markers, hot spots and an ONNX network) on an image, and scores the results.

#include "core/perception/overlay_marks.h"

namespace rigsight {

class Network;

/// The detectors' results for one image.
struct DetectorOutput {
    std::string sensor;
    std::vector<MarkerDetection> markers;
    /// Keyed by detector: `hot_spots`, `model` or `results`.
    std::map<std::string, MatchResult> matchResults;
    std::vector<Mark> marks;
    std::set<int> unsoughtIds; ///< The ids of markers that were decoded but that the settings exclude.
};

/// Accumulates a score for each bounding-box detector over many images.
class Scorers {
public:
    /// Scores one image's detections and adds them to `findings`. With no `truth`, they are only listed and
    /// drawn.
    void add(const std::string& detector, std::optional<std::vector<GroundTruthBox>> truth,
             std::vector<Detection> detections, DetectorOutput& findings);
    const std::map<std::string, Scorer>& all() const { return scorers_; }

private:
    std::map<std::string, Scorer> scorers_;
};

/// The detectors that a configuration's `detect` section asks for. They detect from the image alone.
/// Thread-safe.
class Detectors {
public:
    /// With `insistsOnMarkers`, markers are sought even if the ground truth has none. `classes` names the
    /// network's classes if neither the configuration nor the network's file does. Throws Failure.
    Detectors(DatasetConfig datasetConfig, bool insistsOnMarkers, std::vector<std::string> classes = {});

    const MarkerSettings& markerSettings() const { return markers_; }

    /// Runs every detector on one image. `scene` is null for a recording.
    DetectorOutput look(const CameraObservation& cameraObservation, const Scene* scene,
                        Scorers& scorers) const;

private:
    DatasetConfig datasetConfig_;
    MarkerSettings markers_;
    bool insistsOnMarkers_;
    std::shared_ptr<const Network> network_;
    std::vector<std::string> classes_;
};

/// Returns the configuration with those sections turned off.
DatasetConfig without(DatasetConfig datasetConfig, std::initializer_list<const char*> sections);

} // namespace rigsight
