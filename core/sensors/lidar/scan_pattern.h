#pragma once

// Where a lidar's beams point, and when. Angles are in radians and times in seconds.

#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

struct ScanPattern {
    int columns;
    std::vector<Vec3f> directions; ///< Unit vectors in the sensor frame, with a row for each laser.
    std::vector<float> times;      ///< Of each column, after the scan's stamp. Empty for an instant sweep.
};

/// Returns the beams of the scan that starts at `time` and repeats after `period`.
ScanPattern scanPatternOf(const Config& config, double time, double period);

/// Returns the elevation of each ring, from the lowest.
std::vector<double> ringElevationsOf(const Config& config);

/// Sorts a non-repeating pattern's points into the rings and columns that the lidar states. Each cell keeps
/// its nearest point.
ScanReading rangeImageOf(const Config& config, const Image<Vec3f>& points);

} // namespace rigsight
