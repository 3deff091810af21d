#pragma once

// Imports calibration files into a sensor, and exports a sensor's calibration.

#include "core/edits/sensors/sensor_edits.h"
#include "core/optics/lens.h"

namespace rigsight {

struct SensorKind;

/// Returns the valid `camera` arguments for `applyCalibrationFile`: the cameras in the file or, if the file
/// has only one, the cameras of a multicamera. Throws Failure.
std::vector<std::string> cameraChoicesFor(const Sensor& sensor, const fs::path& file);

/// Whether the sensor is a camera, a lidar or an IMU.
bool takesCalibration(const Sensor& sensor);

/// Returns the values of a camera of that kind that express the calibration, including its field of view.
Settings settingsOfCalibration(const SensorKind& kind, Calibration calibration);

/// Sets a camera's image size, intrinsics and distortion, a lidar's beams or an IMU's noise from a file.
/// Throws Failure.
Edit applyCalibrationFile(const Document& document, const Sensor& sensor, const fs::path& file,
                          const std::string& camera = "", EditConsent consent = {});

/// Returns one calibration file for each camera of the sensor, named like those of the `render` command. The
/// Kalibr format has one file for all cameras. Throws Failure.
std::vector<FileContent> calibrationFilesOf(const World& world, const Sensor& sensor,
                                            std::string_view format);

} // namespace rigsight
