#pragma once

// Simulated chessboard calibration, which compares a camera's recovered intrinsics with the configured ones.

#include "core/analysis/figures.h"
#include "core/base/image.h"
#include "core/perception/markers/lens_fit.h"
#include "core/perception/visibility/sensor_frustum.h"

namespace rigsight {

struct CalibrationRun {
    std::string camera;
    Calibration configured;
    LensFit recovered;
    /// The number of views rendered, and of those in which the board was found.
    size_t rendered = 0, used = 0;
    /// The largest distance, in pixels, between the two lenses' projections of one ray, over the detected
    /// corners. Infinite if the recovered lens cannot project one of them.
    double worstDisagreement = 0;
    /// The first view, dimmed, with the corners of all views marked on it.
    Image<Rgb8> image;
};

constexpr size_t usualCalibrationViews = 25;

/// Renders a chessboard in `views` poses, and calibrates from the images alone. Returns one run for each
/// camera of the sensor. Throws Failure.
std::vector<CalibrationRun> calibrate(const World& world, const Sensor& sensor, size_t views, uint64_t seed);

/// Returns the names of the distortion coefficients, such as `k1`, in the order of `calibration.distortion`.
std::vector<std::string> distortionNamesOf(const Calibration& calibration);
TextTable tableOf(const CalibrationRun& run);
std::string summaryOf(const CalibrationRun& run);

} // namespace rigsight
