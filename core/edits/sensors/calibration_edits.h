#pragma once

#include "core/edits/sensors/sensor_edits.h"
#include "core/optics/lens.h"

namespace rigsight {

/// What `camera` can be: the file's cameras or, for a file with one, a multicamera's own. Throws Failure.
std::vector<std::string> cameraChoicesFor(const Sensor& sensor, const fs::path& file);

/// Gives a camera the size and lens of a calibration file. Throws Failure.
Edit takeCalibration(const Document& document, const Sensor& sensor, const fs::path& file,
                     const std::string& camera = "", EditConsent consent = {});

/// One file for each camera of the sensor, named as `render` names its own; for Kalibr, one for all. Throws
/// Failure.
std::vector<FileContent> calibrationFilesOf(const World& world, const Sensor& sensor,
                                            std::string_view format);

} // namespace rigsight
