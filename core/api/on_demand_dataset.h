#pragma once

// The frames that `record` would write, each made when it is asked for.

#include "core/api/rendering.h"
#include "core/datasets/recording/plan.h"

namespace rigsight {

/// Its items are the readings of one sensor. Immutable.
class OnDemandDataset {
public:
    /// `sensor` may be empty for the first camera, and `split` for all frames. Throws Failure.
    OnDemandDataset(const Document& document, std::vector<ConfigChange> changes, const std::string& sensor,
                    const std::string& split, Diagnostics& problems);

    size_t size() const { return readings_.size(); }
    const ClassNames& classes() const { return plan_.setup().facts.classes; }
    /// Returns the scene of an item, with everything that is randomised.
    ScriptedScene sceneOf(size_t index, Diagnostics& problems) const;
    /// Measures an item in that scene: its own sensor first and, with `allSensors`, the others that are due
    /// at its instant.
    std::vector<SensorOutput> measure(size_t index, const ScriptedScene& scene, bool allSensors) const;

private:
    RecordingPlan plan_;
    size_t sensor_ = 0; ///< An index into the plan's sensors.
    std::vector<uint64_t> readings_;
};

} // namespace rigsight
