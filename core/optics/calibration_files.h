#pragma once

// Reads and writes camera calibration files in the formats of ROS, OpenCV and Kalibr.

#include "core/base/files/files.h"
#include "core/optics/lens.h"

namespace rigsight {

/// Reads a ROS camera YAML, an OpenCV FileStorage in YAML or XML, or a Kalibr camchain, detected by content.
/// `camera` picks one of several, such as Kalibr's `cam1` or OpenCV's `2`; empty takes the only or first one.
/// The width and height are 0 where the file has none. Throws Failure.
Calibration readCalibration(const fs::path& file, const std::string& camera = "");
/// Whether the file has four distortion coefficients and names no model, which is also how OpenCV writes a
/// fisheye calibration. `readCalibration` reads them as k1, k2, p1 and p2.
bool mayBeFisheye(const fs::path& file, const std::string& camera = "");

/// Returns the valid values of `camera` for a file; empty for a file with one unnamed camera. Throws Failure.
std::vector<std::string> camerasIn(const fs::path& file);

/// One camera of a Kalibr camchain.
struct ChainCamera {
    Calibration calibration;
    Pose worldFromOptical = Pose::Identity();
    std::string topic; ///< The camera's image topic.
};

/// Returns the formats that `calibrationText` accepts: `ros`, `opencv` and `kalibr`.
std::vector<std::string> calibrationFormats();

/// Returns the text of a calibration file. Throws Failure, with no source location, for a lens that the
/// format cannot represent.
std::string calibrationText(const Calibration& calibration, std::string_view format,
                            const std::string& cameraName);

/// Returns a Kalibr camchain for one or more cameras, whose poses may be in any common frame. Throws like
/// `calibrationText`.
std::string kalibrChainText(const std::vector<ChainCamera>& cameras);

} // namespace rigsight
