#pragma once

#include "core/model/placement.h"
#include "core/render/view.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Whether the kind looks through a lens, so that the functions below apply.
bool hasLens(const SensorKind& kind);

Pose worldFromSensorOf(const Sensor& sensor, const Config& config, const Placement& placement);
Pose worldFromOpticalOf(const Sensor& sensor, const Config& config, const Placement& placement);
View viewOf(const Sensor& sensor, const Config& config, const Placement& placement);
View viewOf(const Capture& capture);

/// For the right eye of a pair of sensors, the left one; else null. A pair is named alike but for `left` and
/// `right`, or `infra1` and `infra2`, is rigid, and has like lenses that look the same way.
const Sensor* leftEyeOf(const World& world, const Sensor& sensor);

/// The camera whose optical frame this one's P starts from, with its repeat: the left eye of a pair, the
/// first camera of a multicamera that looks the same way, or else itself.
std::pair<const Sensor*, int> referenceEyeOf(const World& world, const Sensor& sensor, int repeat);

/// The lens's own, with the R and P that the file states and the baseline that the poses give.
Calibration calibrationOf(const World& world, const Overrides& overrides, const Placement& placement,
                          const Sensor& sensor, const Config& config);
Calibration calibrationOf(const Capture& capture);

/// Size, K, P, R and D as ROS has them, with the first pixel's centre at (0, 0).
Reading cameraInfoOf(const Capture& capture, const View& view);

} // namespace rigsight
