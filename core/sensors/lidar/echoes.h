#pragma once

// What a lidar's beams return: their width, their strength, and which returns are detected.

#include "core/sensors/lidar/scan_pattern.h"

namespace rigsight {

/// One return of each beam, in the layout of the scan pattern.
struct Echoes {
    Image<float> ranges; ///< In metres: -inf if too near, and +inf if there is no return.
    std::vector<Vec3f> directions;
    Image<float> intensities;
    Image<LabelPixel> labels; ///< Empty unless the sensor or the capture asks for labels.
};

/// Returns the reported return of each beam and, for a lidar with dual returns, then the second one.
std::vector<Echoes> echoesOf(const Capture& capture, const ScanPattern& pattern);

} // namespace rigsight
