#pragma once

// Detects fiducial markers in the images of a recording.

#include "core/datasets/dataset_frame.h"
#include "core/model/dataset_config.h"

namespace rigsight {

class Detectors;

/// Returns the configuration's marker detector without its other detectors. Throws Failure.
std::shared_ptr<const Detectors> markerFinderFor(const DatasetConfig& datasetConfig);

/// Adds the detected markers to each annotated image, and one transform per marker to the instant. A TF frame
/// can have only one parent, so the transform is from `world` and fuses the detections of all cameras.
void addDetectedMarkers(const Detectors& finder, const Scene& scene, Instant& instant);

} // namespace rigsight
