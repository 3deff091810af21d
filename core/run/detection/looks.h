#pragma once

#include "core/perception/marker_rows.h"
#include "core/run/detection/observations.h"
#include "core/run/figures.h"

namespace rigsight {

/// What the detectors made of one observation.
struct Look {
    size_t number = 0;
    std::optional<double> time;
    std::vector<Findings> findings; ///< One for each sighting.
    MarkerRows markers;
};

/// All of these throw Failure.
Look lookAt(const Observation& observation, const Detectors& detectors, Scorers& scorers);
/// In order. It counts its steps in the current job.
Scorers lookAtAll(const Observations& observations, const Detectors& detectors,
                  const std::function<void(const Observation&, const Look&)>& take);

/// The markers as each camera has them, and as several have them together.
std::vector<TextTable> markerTablesOf(const MarkerRows& markers);
/// Each detector's score, and then its recall by range, occlusion and ambient temperature.
std::vector<TextTable> scoreTablesOf(const Scorers& scorers);

/// How often, and how well, each camera found each marker.
class MarkerTally {
public:
    void add(const Look& look);
    TextTable table() const;

private:
    struct Sums {
        size_t seen = 0, judged = 0;
        double position = 0, angle = 0, worst = 0;
    };
    size_t looks_ = 0;
    std::map<std::tuple<int, std::string, std::string>, Sums> sums_;
};

} // namespace rigsight
