// The `disparity` output channel: fx times the baseline over the true depth along the optical axis, in
// pixels.

#include "core/model/world.h"
#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/depth/depth_params.h"
#include "core/sensors/kinds.h"
#include "core/sensors/reading.h"

namespace rigsight {
namespace {

/// Returns the distance to the camera's stereo partner, or else the baseline that it states.
double stereoBaselineOf(const Capture& capture, const View& view) {
    const Scene& scene = capture.renderer.scene();
    const Sensor& own = capture.sensor;
    const auto distanceTo = [&](const Sensor& sensor, const Config& config) {
        return (worldFromOpticalOf(sensor, config, scene.placement()).translation() -
                view.worldFromOptical.translation())
            .norm();
    };
    for (int repeat = 0; repeat < own.repeats; ++repeat)
        if (const double distance = distanceTo(own, capture.config.forRepeat(repeat)); distance > 1e-6)
            return distance;
    const Sensor* left = leftEyeOf(scene.world(), own);
    for (const Sensor& other : scene.world().sensors)
        if (const Sensor* others = leftEyeOf(scene.world(), other);
            &other == left || (others && others->id == own.id))
            return distanceTo(other, {kindOf(other), other.settings});
    const bool isStereoDepth = capture.config.has("camera/depth/model") && measuresDisparity(capture.config);
    return capture.config.number(isStereoDepth ? "camera/depth/baseline" : "camera/disparity_baseline");
}

ImageReading renderDisparity(const Capture& capture, const View& view) {
    const std::shared_ptr<const HitBuffer> hits = capture.renderer.hits(view);
    const double baseline = stereoBaselineOf(capture, view);
    const auto scale = static_cast<float>(view.lens->calibration().fx * baseline);
    Image<float> disparities(view.lens->width(), view.lens->height());
    for (size_t i = 0; i < disparities.size(); ++i)
        disparities[i] = hits->instance[i] == noInstance ? NAN : scale / hits->depth[i];
    return {.pixels = share(std::move(disparities)), .baseline = baseline};
}

} // namespace

extern const OutputChannel disparityChannel{.name = "disparity",
                                            .type = OutputChannel::Type::Quantity,
                                            .unit = Unit::Pixel,
                                            .render = renderDisparity};

} // namespace rigsight
