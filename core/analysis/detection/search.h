#pragma once

#include "core/analysis/detection/detection_results.h"

namespace rigsight {

class Document;

/// What to look at, and with what.
struct DetectionJob {
    Observations observations;
    Detectors detectors;
};

/// Markers are sought in any case, unless the configuration asks only for boxes. These throw Failure.
DetectionJob detectionJobFor(const Document& document, const DatasetConfig& datasetConfig,
                             const std::vector<std::string>& cameras, const RenderSchedule& staging);
/// It decides whether the replay decodes and seeks heat. `draws` is for a caller that wants the images.
DetectionJob detectionJobFor(const PlayedStreams& streams, const DatasetConfig& datasetConfig, Replay replay,
                             bool draws);
/// The whole search as tallies and scores.
std::vector<TextTable> summaryOf(const DetectionJob& search);

} // namespace rigsight
