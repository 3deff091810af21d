#pragma once

// Draws a lidar or sonar scan as a top-down plot.

#include "core/sensors/display/false_colour.h"

namespace rigsight {

struct ScanPlot {
    DisplayImage image;
    ImageReading distances; ///< Each pixel's distance from the sensor, in metres.
    std::string caption;
    double metresPerPixel;
};

/// Plots the scan from above, with the sensor in the middle and its +X pointing up, among range rings at
/// round distances.
ScanPlot plotScan(const ScanReading& scan);

} // namespace rigsight
