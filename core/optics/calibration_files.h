#pragma once

#include "core/base/files/files.h"
#include "core/optics/lens.h"

namespace rigsight {

/// From a ROS camera YAML, an OpenCV FileStorage in YAML or XML, or a Kalibr camchain, told apart by their
/// content. `camera` picks one of several, such as Kalibr's `cam1` or OpenCV's `2`; empty takes the only or
/// first. The size is 0 where the file has none. Throws Failure.
Calibration readCalibration(const fs::path& file, const std::string& camera = "");
/// Whether the file has four distortion coefficients and names no model, as OpenCV writes a fisheye's too.
/// They are read as k1, k2, p1 and p2.
bool mayBeFisheye(const fs::path& file, const std::string& camera = "");

/// The names that `camera` can take; none for a file with one camera and no name for it. Throws Failure.
std::vector<std::string> camerasIn(const fs::path& file);

struct ChainCamera {
    Calibration calibration;
    Pose worldFromOptical = Pose::Identity();
    std::string topic; ///< Of its images.
};

/// `ros`, `opencv` and `kalibr`.
std::vector<std::string> calibrationFormats();

/// Throws Failure, with no file in it, for a lens that the format cannot hold.
std::string calibrationText(const Calibration& calibration, std::string_view format,
                            const std::string& cameraName);

/// Each camera with the pose of its optical frame, in any one frame. Throws as above.
std::string kalibrChainText(const std::vector<ChainCamera>& cameras);

} // namespace rigsight
