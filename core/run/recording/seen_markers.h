#pragma once

#include "core/datasets/dataset_frame.h"

namespace rigsight {

class Detectors;

/// With none of the recipe's other detectors. Throws Failure.
std::shared_ptr<const Detectors> markerFinderFor(const Recipe& recipe);

/// Gives each shot the markers that are found in it, and the instant one transform for each. A frame of TF
/// can have one parent only, so that is from the world, and of all the cameras together.
void addSeenMarkers(const Detectors& finder, const Scene& scene, Instant& instant);

} // namespace rigsight
