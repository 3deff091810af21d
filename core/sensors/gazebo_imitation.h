#pragma once

// Imitates each release of Gazebo where its output differs systematically from the correct one. Noise and
// greyscale are imitated in the code that makes them. A `Capture` passed here must have `options.as` set.

#include "core/model/kinematics/placement.h"
#include "core/render/view.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

#include <optional>

namespace rigsight {

/// Returns why the target publishes nothing for this sensor, or an empty string if it publishes something.
std::string whySilentIn(const Target& target, const Sensor& sensor);

/// Returns `settings` without those that the target does not read.
Settings settingsReadBy(const Target& target, const Sensor& sensor, Settings settings);

std::shared_ptr<const Lens> imitatedLens(const Capture& capture);

Calibration imitatedCameraInfo(const World& world, const Placement& placement, const Sensor& sensor,
                               const Config& config, const Target& target);

/// Applies the target's depth limits, in metres. Pixels beyond them become infinite, or NaN with ROS 1.
void imitateDepthLimits(const Capture& capture, const View& view, Image<float>& depth);

/// Converts bounding boxes and point clouds to the target's coordinate conventions.
void imitateAxes(const Capture& capture, std::vector<Reading>& readings);

/// Returns the stereo baseline, in metres, that Gazebo Sim assigns to a camera automatically. Gazebo creates
/// a link's cameras kind by kind, and treats each later one as the right camera of the first. Empty for the
/// first camera.
std::optional<double> automaticBaseline(const World& world, const Placement& placement, const Sensor& own,
                                        const Config& ownConfig);

} // namespace rigsight
