#include "core/sensors/readings/depth_reading.h"

#include "core/base/threads/parallel.h"
#include "core/render/frame_renderer.h"
#include "core/sensors/depth/depth_device.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/noise/gaussian_noise.h"
#include "core/sensors/plugin_settings.h"
#include "core/sensors/readings/colour_reading.h"
#include "core/sensors/readings/label_readings.h"

namespace rigsight {
namespace {

/// Copies a row of depths, with infinity for what is too far and minus infinity for what is too near.
void cutOffRow(const HitBuffer& hits, int y, float nearest, float farthest, Image<float>& depth) {
    const float* from = &hits.depth.at(0, y);
    // GCC does not vectorise a loop that reads `bool`.
    const auto* tooNear = reinterpret_cast<const uint8_t*>(&hits.tooNear.at(0, y));
    float* to = &depth.at(0, y);
    const int width = depth.width();
#pragma omp simd
    for (int x = 0; x < width; ++x) {
        const float within = from[x] > farthest ? infinity : from[x];
        const float beyondNear = within < nearest ? -infinity : within;
        to[x] = tooNear[x] != 0 ? -infinity : beyondNear;
    }
}

} // namespace

double nearestDepthOf(const Config& config) {
    return std::max(config.number("camera/clip/near"), config.number("camera/depth_camera/clip/near"));
}

double farthestDepthOf(const Config& config) {
    return std::min(config.number("camera/clip/far"), config.number("camera/depth_camera/clip/far"));
}

DepthImages depthOf(const Capture& capture, const View& view) {
    const auto hits = capture.renderer.hits(view);
    // An imitated target applies its own plugin's cutoffs, below.
    const auto [cutNear, cutFar] =
        capture.options.as ? std::pair<double, double>(0, infinity) : cutoffsOf(capture.sensor);
    const auto nearest = static_cast<float>(std::max(nearestDepthOf(capture.config), cutNear));
    const auto farthest = static_cast<float>(std::min(farthestDepthOf(capture.config), cutFar));
    Image<float> depth(hits->depth.width(), hits->depth.height());
    parallelFor(depth.height(),
                [&](size_t row) { cutOffRow(*hits, static_cast<int>(row), nearest, farthest, depth); });
    if (capture.options.as)
        imitateDepthLimits(capture, view, depth);
    std::vector<Reading> further;
    depth = applyDepthDeviceModel(capture, view, std::move(depth), farthest, further);
    if (const auto noise = GaussianNoise::of(capture, "depth"))
        noise->addTo(depth);
    DepthImages images = encodedDepthOf(capture.config, std::move(depth));
    images.further = std::move(further);
    return images;
}

DepthImages encodedDepthOf(const Config& config, Image<float> metres) {
    if (config.text("camera/depth/encoding") == "32FC1") {
        const SharedImage<float> shared = share(std::move(metres));
        return {{&depthChannel, shared}, shared};
    }
    Image<uint16_t> millimetres(metres.width(), metres.height());
    parallelForEach(metres.size(), [&](size_t i) {
        millimetres[i] =
            static_cast<uint16_t>(metres[i] > 0 && metres[i] <= 65.535F ? std::lrint(metres[i] * 1000) : 0);
        metres[i] = millimetres[i] == 0 ? NAN : static_cast<float>(millimetres[i]) / 1000;
    });
    return {{&depthChannel, share(std::move(millimetres)), 0.001}, share(std::move(metres))};
}

Image<Vec3f> pointsOfDepth(const Lens& lens, const Image<float>& depth) {
    Image<Vec3f> points(depth.width(), depth.height());
    forEachTile(lens, [&](const PixelBatch& pixels) {
        std::array<PerRay<float>, 3> direction;
        lens.raysThrough({pixels.x.data(), pixels.count}, {pixels.y.data(), pixels.count},
                         direction[0].data(), direction[1].data(), direction[2].data());
        for (size_t i = 0; i < pixels.count; ++i) {
            const float metres = depth[pixels.index[i]];
            points[pixels.index[i]] = Vec3f(direction[0][i], direction[1][i], direction[2][i]) *
                                      (std::isfinite(metres) ? metres : NAN);
        }
    });
    return points;
}

CloudReading cloudOf(const Capture& capture, const View& view, const Image<float>& depth,
                     SharedImage<Rgb8> colours) {
    CloudReading cloud{.points = share(pointsOfDepth(*view.lens, depth)),
                       .colours = std::move(colours),
                       .worldFromCloud = view.worldFromOptical};
    if (capture.options.inspected) {
        cloud.labels = labelsOf(capture, view);
        cloud.colours = cloud.colours ? cloud.colours : cleanColourOf(capture, view);
    }
    return cloud;
}

} // namespace rigsight
