#pragma once

// Makes a preset of a real device from its recording.

#include "core/analysis/figures.h"
#include "core/analysis/fit/sensor_fit.h"

namespace rigsight {

struct PresetFit {
    Preset preset; ///< It has no name yet.
    std::vector<SensorFit> sensors;
    /// The pose of the device in the robot's frame `parentFrame`, which is empty if TF gives none.
    std::string parentFrame;
    Pose parentFromDevice = Pose::Identity();
};

/// Throws Failure.
PresetFit fitPreset(const fs::path& recording, const FitOptions& options, Diagnostics& problems);

/// Returns, for each sensor, a table of its fitted values and one of what was measured and what was not.
std::vector<TextTable> tablesOf(const PresetFit& fit);

} // namespace rigsight
