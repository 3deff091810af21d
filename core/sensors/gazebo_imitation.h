// What each release of Gazebo gives where that differs by rule from the right answer. Noise and grey are
// imitated where they are made. The capture's options must name a target.
#pragma once

#include "core/model/placement.h"
#include "core/render/view.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

#include <optional>

namespace rigsight {

/// Why the target gives nothing for this sensor; empty when it gives something.
std::string whySilentIn(const Target& target, const Sensor& sensor);

/// Without the settings that the target does not read.
Settings settingsReadBy(const Target& target, const Sensor& sensor, Settings settings);

std::shared_ptr<const Lens> imitatedLens(const Capture& capture);

Calibration imitatedCameraInfo(const World& world, const Placement& placement, const Sensor& sensor,
                               const Config& config, const Target& target);

void imitateDepthLimits(const Capture& capture, const View& view, Image<float>& depth);

/// Turns boxes and clouds into the target's own coordinates.
void imitateAxes(const Capture& capture, std::vector<Reading>& readings);

/// The baseline that Gazebo Sim gives a camera by itself, in metres. It makes a link's cameras kind by kind,
/// and takes each later one for the right eye of the first. Empty for the first.
std::optional<double> automaticBaseline(const World& world, const Placement& placement, const Sensor& own,
                                        const Config& ownConfig);

} // namespace rigsight
