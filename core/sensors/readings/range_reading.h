#pragma once

// Traces the beams of range sensors, such as lidars and sonars. Distances are in metres.

#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

class Scene;

struct Beams {
    int columns;
    std::vector<Vec3f> directions; ///< Unit vectors in the sensor's frame, row by row.
    double nearest, farthest;
    uint32_t visibilityMask = 0xFFFFFFFF;
    bool passesGlass = false; ///< As light does, and sound does not.
    bool findsLabels = false, findsReflectance = false;
};

struct Returns {
    Image<float> ranges;
    Image<float> laserRetro;
    // These are empty unless `Beams` asks for them.
    Image<LabelPixel> labels;
    Image<float> reflectance, facing; ///< As in `InfraredSurfaces`.
};

/// Returns exact ranges without noise: -inf if too near, and +inf if too far. As with a camera, the sensor's
/// own body never counts as too near.
Returns traceBeams(const Capture& capture, const Beams& beams);
/// Likewise, in the scene of another instant.
Returns traceBeams(const Capture& capture, const Beams& beams, const Scene& visuals);

/// Returns the ranges with their points in the sensor frame. A range that is not finite gives a NaN point.
ScanReading scanOf(Image<float> ranges, const std::vector<Vec3f>& directions);

/// Returns a scan of only the nearest of the ranges, as a sensor with one wide cone reports.
ScanReading nearestOf(const Image<float>& ranges, const std::vector<Vec3f>& directions);

} // namespace rigsight
