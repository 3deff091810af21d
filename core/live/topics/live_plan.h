#pragma once

#include "core/datasets/recording/tf_tree.h"
#include "core/perception/detectors.h"

namespace rigsight {

class Assets;

/// One version of a world, made ready to publish. Nothing in it changes.
struct LivePlan {
    /// With no `sensorIds`, all that can be measured.
    LivePlan(std::shared_ptr<const World> shown, std::shared_ptr<const Assets> loaded,
             const std::vector<std::string>& sensorIds, const Target& chosenTarget, Diagnostics& problems);

    std::shared_ptr<const World> world;
    std::shared_ptr<const Assets> assets;
    const Target& target;
    DatasetSetup setup;
    RosTree tree;
    std::optional<Detectors> detectors; ///< Empty when the project's cannot be made.
    bool seeksMarkers = false;
};

/// What is true at one tick of the clock.
struct LiveMoment {
    std::shared_ptr<const LivePlan> plan; ///< Null before the first.
    Overrides overrides;                  ///< Their time is that of the motion, which may be paused.
};

} // namespace rigsight
