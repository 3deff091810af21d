#pragma once

#include "core/sensors/false_colour.h"

namespace rigsight {

struct ScanPlot {
    Picture picture;
    ImageReading distances; ///< From the sensor, for each pixel of the picture.
    std::string caption;
    double metresPerPixel;
};

/// The scan from above, with the sensor in the middle and facing up, among rings at round distances.
ScanPlot plotScan(const ScanReading& scan);

} // namespace rigsight
