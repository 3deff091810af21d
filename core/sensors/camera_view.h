#pragma once

// Derives a camera's pose, render view, stereo partner and calibration from its settings. The sensor frame
// has x forward and z up; the optical frame has z forward and y down.

#include "core/model/kinematics/placement.h"
#include "core/render/view.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Whether the kind is a camera with a preview. The functions below that use a lens need such a kind.
bool hasLens(const SensorKind& kind);

Pose worldFromSensorOf(const Sensor& sensor, const Config& config, const Placement& placement);
Pose worldFromOpticalOf(const Sensor& sensor, const Config& config, const Placement& placement);
View viewOf(const Sensor& sensor, const Config& config, const Placement& placement);
/// Uses the imitated release's lens if the capture's options name one.
View viewOf(const Capture& capture);

/// Returns the links of the sensor's device if that was made from a preset, and otherwise none. Other models
/// often put a sensor behind parts of the robot, and rely on its near limit to see through them. A link at
/// whose origin the device is mounted counts too, because such a link usually stands for the sensor.
std::vector<int> knownHousingOf(const World& world, const Sensor& sensor);

/// Returns the left camera if `sensor` is the right camera of a stereo pair, and null otherwise. The two have
/// names that differ only by `left` and `right`, or `infra1` and `infra2`. They are rigidly attached, and
/// have similar lenses that point the same way.
const Sensor* leftEyeOf(const World& world, const Sensor& sensor);

/// Returns the sensor and repeat index of the camera in whose optical frame this camera's projection matrix P
/// takes its points: the left camera of a stereo pair, the first camera of a multicamera if that points the
/// same way, or else this camera.
std::pair<const Sensor*, int> referenceEyeOf(const World& world, const Sensor& sensor, int repeat);

/// Returns the lens's calibration, with the R and P that the file states and the stereo baseline that follows
/// from the poses.
Calibration calibrationOf(const World& world, const Overrides& overrides, const Placement& placement,
                          const Sensor& sensor, const Config& config);
Calibration calibrationOf(const Capture& capture);

/// Returns the `camera_info` record: image size, K, P, R and D as in ROS, with the first pixel's centre at
/// (0, 0).
Reading cameraInfoOf(const Capture& capture, const View& view);

} // namespace rigsight
