#pragma once

// Sets up a detection run on a document or a recording, and summarises its results.

#include "core/analysis/detection/detection_results.h"

namespace rigsight {

class Document;

/// A sequence of observations, and the detectors to run on them.
struct DetectionJob {
    Observations observations;
    Detectors detectors;
};

/// Returns a job on rendered frames. Markers are detected unless the configuration asks only for bounding
/// boxes. These functions throw Failure.
DetectionJob detectionJobFor(const Document& document, const DatasetConfig& datasetConfig,
                             const std::vector<std::string>& cameras, const RenderSchedule& schedule);
/// Returns a job on a recording, and sets the decoding and temperature options of `replay` itself. Pass
/// `draws` if the caller needs the decoded images.
DetectionJob detectionJobFor(const PlayedStreams& streams, const DatasetConfig& datasetConfig, Replay replay,
                             bool draws);
/// Runs the whole job, and returns the tables of scores and marker statistics.
std::vector<TextTable> summaryOf(const DetectionJob& job);

} // namespace rigsight
