#pragma once

// Runs detectors on observations, and presents their results and scores as tables.

#include "core/analysis/detection/observations.h"
#include "core/analysis/figures.h"
#include "core/perception/markers/marker_rows.h"

#include <set>

namespace rigsight {

/// The detectors' output for one observation.
struct DetectionResults {
    size_t number = 0;
    std::optional<double> time;
    std::vector<DetectorOutput> findings; ///< One for each `CameraObservation`.
    MarkerRows markers;
};

/// This and the next two functions throw Failure.
DetectionResults detectionResultsFrom(std::vector<DetectorOutput> findings,
                                      const std::map<std::string, Pose>& frames,
                                      const MarkerSettings& settings);
DetectionResults detectIn(const Observation& observation, const Detectors& detectors, Scorers& scorers);
/// Runs the detectors on each observation in order, and calls `take` with the results. Reports progress to
/// the current job.
Scorers detectInAll(const Observations& observations, const Detectors& detectors,
                    const std::function<void(const Observation&, const DetectionResults&)>& take);

/// A detected bounding box, or a ground-truth box that was missed.
struct MatchedBox {
    std::string className;
    Eigen::AlignedBox2d pixels;
    double score;        ///< NaN for a miss.
    std::string outcome; ///< `hit`, `false_alarm`, `ignored` or `miss`; empty without ground truth.
};

std::vector<MatchedBox> matchedBoxesOf(const MatchResult& matchResult);
TextTable boxTableOf(const std::vector<DetectorOutput>& findings);

/// Returns a table of the markers that each camera saw, preceded by one of the fused poses if any were
/// triangulated.
std::vector<TextTable> markerTablesOf(const MarkerRows& markers);
/// Each detector's score, and then its recall by range, occlusion and ambient temperature.
std::vector<TextTable> scoreTablesOf(const Scorers& scorers);

/// Returns caveats about the results, such as a guessed marker size or an image with no camera info.
std::set<std::string> warningsFor(const DetectionResults& detected);

/// Accumulates how often each camera detected each marker, and with what pose error.
class MarkerTally {
public:
    void add(const DetectionResults& detected);
    TextTable table() const;

private:
    struct Sums {
        size_t seen = 0, judged = 0;
        double position = 0, angle = 0, worst = 0;
    };
    size_t frames_ = 0;
    std::map<std::tuple<int, std::string, std::string>, Sums> sums_;
};

} // namespace rigsight
