#pragma once

#include "core/datasets/dataset_frame.h"
#include "core/model/dataset_config.h"

namespace rigsight {

class Detectors;

/// With none of the configuration's other detectors. Throws Failure.
std::shared_ptr<const Detectors> markerFinderFor(const DatasetConfig& datasetConfig);

/// Gives each shot the markers that are found in it, and the instant one transform for each. A frame of TF
/// can have one parent only, so that is from the world, and of all the cameras together.
void addDetectedMarkers(const Detectors& finder, const Scene& scene, Instant& instant);

} // namespace rigsight
