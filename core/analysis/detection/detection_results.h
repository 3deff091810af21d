#pragma once

#include "core/analysis/detection/observations.h"
#include "core/analysis/figures.h"
#include "core/perception/markers/marker_rows.h"

#include <set>

namespace rigsight {

/// What the detectors made of one observation.
struct DetectionResults {
    size_t number = 0;
    std::optional<double> time;
    std::vector<DetectorOutput> findings; ///< One for each sighting.
    MarkerRows markers;
};

/// All of these throw Failure.
DetectionResults detectionResultsFrom(std::vector<DetectorOutput> findings,
                                      const std::map<std::string, Pose>& frames,
                                      const MarkerSettings& settings);
DetectionResults detectIn(const Observation& observation, const Detectors& detectors, Scorers& scorers);
/// In order. It counts its steps in the current job.
Scorers detectInAll(const Observations& observations, const Detectors& detectors,
                    const std::function<void(const Observation&, const DetectionResults&)>& take);

/// A detection, or an object that none found.
struct MatchedBox {
    std::string className;
    Eigen::AlignedBox2d pixels;
    double score;        ///< NaN for a miss.
    std::string outcome; ///< `hit`, `false_alarm`, `ignored` or `miss`; empty where there is no truth.
};

std::vector<MatchedBox> matchedBoxesOf(const MatchResult& matchResult);
TextTable boxTableOf(const std::vector<DetectorOutput>& findings);

/// The markers as each camera has them, and as several have them together.
std::vector<TextTable> markerTablesOf(const MarkerRows& markers);
/// Each detector's score, and then its recall by range, occlusion and ambient temperature.
std::vector<TextTable> scoreTablesOf(const Scorers& scorers);

/// What a user should know before trusting it: a size that was guessed, or an image with no camera info.
std::set<std::string> doubtsAbout(const DetectionResults& detected);

/// How often, and how well, each camera found each marker.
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
