#pragma once

#include "core/perception/markers/patterns.h"
#include "core/perception/visibility/sensor_frustum.h"

namespace rigsight {

class Assets;

/// A printed pattern, evenly lit and alone before a camera. Threads may share it.
class TestChart {
public:
    /// `settings` are of a plain camera.
    TestChart(Settings settings, const PatternSpec& spec);

    /// The chart's frame is a marker's. `number` picks the noise.
    Image<uint8_t> photograph(const Pose& opticalFromChart, uint64_t seed, uint64_t number) const;

private:
    std::shared_ptr<const World> world_;
    std::shared_ptr<const Assets> assets_;
};

/// Whether it gives images of light, in which a marker can be read.
bool seesLight(const SensorFrustum& frustum);
/// Of a plain camera with the same lens and, where it sees light, the same imager and noise.
Settings asPlainCamera(const SensorFrustum& frustum);

/// The farthest, in metres, that the marker is read square-on in the middle of the image, and at every
/// nearer step of 3%. It is 0 for one that is never read.
double readingRangeOf(const SensorFrustum& frustum, const PatternSpec& marker);

} // namespace rigsight
