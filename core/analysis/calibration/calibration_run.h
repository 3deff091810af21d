#pragma once

#include "core/analysis/figures.h"
#include "core/base/image.h"
#include "core/perception/markers/lens_fit.h"
#include "core/perception/visibility/sensor_frustum.h"

namespace rigsight {

struct CalibrationRun {
    std::string camera;
    Calibration configured;
    LensFit recovered;
    size_t rendered = 0, used = 0; ///< Views; a board is not found in all.
    /// The farthest that the two lenses put one direction apart, where the boards were, in pixels.
    double worstDisagreement = 0;
    /// One of the views, with the corners of them all.
    Image<Rgb8> image;
};

constexpr size_t usualCalibrationViews = 25;

/// Renders a chessboard from that many poses, and calibrates from the images alone. One run for each camera
/// of the sensor. Throws Failure.
std::vector<CalibrationRun> calibrate(const World& world, const Sensor& sensor, size_t views, uint64_t seed);

/// As `k1`, in the order of the calibration's own.
std::vector<std::string> distortionNamesOf(const Calibration& calibration);
TextTable tableOf(const CalibrationRun& run);
std::string summaryOf(const CalibrationRun& run);

} // namespace rigsight
