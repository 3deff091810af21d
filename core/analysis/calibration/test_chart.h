#pragma once

// Renders a marker or a chessboard alone in front of a camera, for calibration and detection range tests.

#include "core/perception/markers/patterns.h"
#include "core/perception/visibility/sensor_frustum.h"

namespace rigsight {

class Assets;

/// A printed pattern, evenly lit and alone in front of a camera. Thread-safe.
class TestChart {
public:
    /// `settings` are those of a sensor of type `camera`, as `asPlainCamera` returns them.
    TestChart(Settings settings, const PatternSpec& spec);

    /// Renders the chart as a greyscale image. The chart's frame follows the convention for markers. `seed`
    /// and `number` select the noise.
    Image<uint8_t> photograph(const Pose& opticalFromChart, uint64_t seed, uint64_t number) const;

private:
    std::shared_ptr<const World> world_;
    std::shared_ptr<const Assets> assets_;
};

/// Whether the sensor produces visible-light images, in which a marker can be detected.
bool seesLight(const SensorFrustum& frustum);
/// Returns the settings of a plain camera with the same lens and, if `seesLight`, the same imager and noise.
Settings asPlainCamera(const SensorFrustum& frustum);

/// Returns the largest distance, in metres, at which the marker is detected face-on in the centre of the
/// image, and also at every nearer step of 3%. Returns 0 if it is never detected.
double markerDetectionRange(const SensorFrustum& frustum, const PatternSpec& marker);

} // namespace rigsight
