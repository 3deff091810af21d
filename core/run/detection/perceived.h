#pragma once

#include "core/perception/marker_rows.h"
#include "core/run/detection/observations.h"
#include "core/run/figures.h"
#include <set>

namespace rigsight {

/// What the detectors made of one observation.
struct Perceived {
    size_t number = 0;
    std::optional<double> time;
    std::vector<Findings> findings; ///< One for each sighting.
    MarkerRows markers;
};

/// All of these throw Failure.
Perceived perceivedFrom(std::vector<Findings> findings, const std::map<std::string, Pose>& frames,
                        const MarkerSettings& settings);
Perceived perceive(const Observation& observation, const Detectors& detectors, Scorers& scorers);
/// In order. It counts its steps in the current job.
Scorers perceiveAll(const Observations& observations, const Detectors& detectors,
                    const std::function<void(const Observation&, const Perceived&)>& take);

/// A detection, or an object that none found.
struct JudgedBox {
    std::string className;
    Eigen::AlignedBox2d pixels;
    double score;        ///< NaN for a miss.
    std::string outcome; ///< `hit`, `false_alarm`, `ignored` or `miss`; empty where there is no truth.
};

std::vector<JudgedBox> judgedBoxesOf(const Verdict& verdict);
TextTable boxTableOf(const std::vector<Findings>& findings);

/// The markers as each camera has them, and as several have them together.
std::vector<TextTable> markerTablesOf(const MarkerRows& markers);
/// Each detector's score, and then its recall by range, occlusion and ambient temperature.
std::vector<TextTable> scoreTablesOf(const Scorers& scorers);

/// What a user should know before trusting it: a size that was guessed, or a picture with no camera info.
std::set<std::string> doubtsAbout(const Perceived& perceived);

/// How often, and how well, each camera found each marker.
class MarkerTally {
public:
    void add(const Perceived& perceived);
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
