#pragma once

#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

struct Beams {
    int columns;
    std::vector<Vec3f> directions; ///< Unit vectors in the sensor's frame, row by row.
    double nearest, farthest;
    uint32_t visibilityMask = 0xFFFFFFFF;
};

struct Returns {
    Image<float> ranges;
    Image<float> intensities;
    SharedImage<LabelPixel> labels; ///< Only when the capture is inspected.
};

/// Exact and free of noise. As with a camera, the sensor's own body is never too near.
Returns traceBeams(const Capture& capture, const Beams& beams);

/// With the points that the ranges stand for.
ScanReading scanOf(Image<float> ranges, const std::vector<Vec3f>& directions);

} // namespace rigsight
