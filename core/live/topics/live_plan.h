#pragma once

// The immutable data that the live publishing threads share.

#include "core/datasets/recording/tf_tree.h"
#include "core/perception/detectors.h"

namespace rigsight {

class Assets;

/// One version of a world, prepared for publishing. Immutable.
struct LivePlan {
    /// If `sensorIds` is empty, every sensor that can be simulated is published.
    LivePlan(std::shared_ptr<const World> shown, std::shared_ptr<const Assets> loaded,
             const std::vector<std::string>& sensorIds, const Target& chosenTarget, Diagnostics& problems);

    std::shared_ptr<const World> world;
    std::shared_ptr<const Assets> assets;
    const Target& target;
    DatasetSetup setup;
    TfTree tree;
    /// The project's detectors; empty if they could not be created.
    std::optional<Detectors> detectors;
    bool seeksMarkers = false;
};

/// The state of the world at one tick of the clock.
struct LiveMoment {
    std::shared_ptr<const LivePlan> plan; ///< The current plan; null until the first one is set.
    Overrides overrides; ///< `overrides.time` is the time in the motion, which may be paused.
};

} // namespace rigsight
