#pragma once

#include "core/sensors/display/false_colour.h"

namespace rigsight {

struct ScanPlot {
    DisplayImage image;
    ImageReading distances; ///< From the sensor, for each pixel of the image.
    std::string caption;
    double metresPerPixel;
};

/// The scan from above, with the sensor in the middle and facing up, among rings at round distances.
ScanPlot plotScan(const ScanReading& scan);

} // namespace rigsight
