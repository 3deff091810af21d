// The `aligned_depth` output channel: a depth camera's image, with its errors, seen from a colour camera.

#include "core/base/text.h"
#include "core/model/world.h"
#include "core/render/frame_renderer.h"
#include "core/render/timeline.h"
#include "core/sensors/kinds.h"
#include "core/sensors/readings/depth_reading.h"

namespace rigsight {
namespace {

/// Returns the depth camera that is fixed nearest to the camera and looks the same way. Throws Failure.
const Sensor& depthPartnerOf(const Capture& capture, const View& view) {
    const Scene& scene = capture.renderer.scene();
    const Sensor* partner = nullptr;
    double nearest = 0.5; // metres
    for (const Sensor& sensor : scene.world().sensors) {
        if (sensor.link == none || !kindOf(sensor).findParam("camera/depth/model") ||
            scene.placement().bodyOfLink[sensor.link] != view.body)
            continue;
        const Pose offset = view.worldFromOptical.inverse() *
                            worldFromOpticalOf(sensor, {kindOf(sensor), sensor.settings}, scene.placement());
        if (offset.translation().norm() < nearest && offset.linear()(2, 2) > std::cos(20 * degree)) {
            nearest = offset.translation().norm();
            partner = &sensor;
        }
    }
    if (!partner)
        throw Failure(capture.sensor.where, "value-invalid",
                      "aligned_depth needs a depth camera that is fixed within 0.5 m of " +
                          inQuotes(capture.sensor.name) + " and looks the same way");
    return *partner;
}

/// Moves each depth pixel into the other view, where it fills its footprint and hides what is farther.
Image<float> registered(const Image<float>& depth, const View& from, const View& to) {
    const Pose toFromFrom = to.worldFromOptical.inverse() * from.worldFromOptical;
    const Lens& lens = *to.lens;
    // A little over half a pixel, so that no cracks open on a slanted surface.
    const double reach = 0.55 * lens.calibration().fx / from.lens->calibration().fx + 0.05;
    Image<float> result(lens.width(), lens.height(), NAN);
    const auto span = [&](double centre, int size) {
        return std::pair{static_cast<int>(std::clamp<double>(std::ceil(centre - reach), 0, size)),
                         static_cast<int>(std::clamp<double>(std::floor(centre + reach) + 1, 0, size))};
    };
    const Image<Vec3f> points = pointsOfDepth(*from.lens, depth);
    for (const Vec3f& own : points.pixels()) {
        const Vec3 point = toFromFrom * own.cast<double>();
        const auto pixel = own.hasNaN() ? std::nullopt : lens.project(point);
        if (!pixel)
            continue;
        const auto metres = static_cast<float>(lens.depthOf(point));
        const auto [left, right] = span(pixel->x(), lens.width());
        const auto [top, bottom] = span(pixel->y(), lens.height());
        for (int y = top; y < bottom; ++y)
            for (int x = left; x < right; ++x)
                result.at(x, y) = result.at(x, y) < metres ? result.at(x, y) : metres;
    }
    return result;
}

ImageReading renderAlignedDepth(const Capture& capture, const View& view) {
    const Sensor& sensor = depthPartnerOf(capture, view);
    const Settings settings = capture.timeline.overrides().settingsOf(sensor);
    const Capture partner =
        captureOf(capture.renderer, capture.timeline, sensor, settings, capture.frame, capture.options);
    const View own = viewOf(partner);
    return encodedDepthOf(partner.config, registered(*depthOf(partner, own).metres, own, view)).encoded;
}

} // namespace

extern const OutputChannel alignedDepthChannel{.name = "aligned_depth",
                                               .type = OutputChannel::Type::Quantity,
                                               .unit = Unit::Metre,
                                               .zeroIsInvalid = true,
                                               .palette = "turbo",
                                               .favoursLowValues = true,
                                               .render = renderAlignedDepth};

} // namespace rigsight
