#include "core/sensors/depth_reading.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/render/frame_renderer.h"
#include "core/sensors/noise.h"

namespace rigsight {
namespace {

double nearestOf(const Config& config) {
    return std::max(config.number("camera/clip/near"), config.number("camera/depth_camera/clip/near"));
}

double farthestOf(const Config& config) {
    return std::min(config.number("camera/clip/far"), config.number("camera/depth_camera/clip/far"));
}

} // namespace

ImageReading depthOf(const Capture& capture, const View& view) {
    const auto hits = capture.renderer.hits(view);
    const auto nearest = static_cast<float>(nearestOf(capture.config));
    const auto farthest = static_cast<float>(farthestOf(capture.config));
    Image<float> depth(hits->depth.width(), hits->depth.height());
    parallelForEach(depth.size(), [&](size_t i) {
        depth[i] = hits->depth[i] > farthest ? infinity : hits->depth[i];
        if (hits->tooNear[i] || depth[i] < nearest)
            depth[i] = -infinity;
    });
    if (const auto noise = GaussianNoise::of(capture, "depth"))
        noise->addTo(depth);
    return {ImageReading::Meaning::Depth, share(std::move(depth))};
}

CloudReading cloudOf(const Image<float>& depth, const Lens& lens, SharedImage<Rgb8> colours) {
    Image<Vec3f> points(depth.width(), depth.height());
    forEachTile(lens, [&](const PixelBatch& pixels) {
        std::array<PerRay<float>, 3> direction;
        lens.raysThrough({pixels.x.data(), pixels.count}, {pixels.y.data(), pixels.count},
                         direction[0].data(), direction[1].data(), direction[2].data());
        for (size_t i = 0; i < pixels.count; ++i) {
            const float metres = depth[pixels.index[i]];
            points[pixels.index[i]] =
                Vec3f(direction[0][i], direction[1][i], direction[2][i]) *
                (std::isfinite(metres) ? metres : std::numeric_limits<float>::quiet_NaN());
        }
    });
    return {share(std::move(points)), std::move(colours)};
}

std::vector<std::pair<std::string, std::string>> classicDepthParameters(const Config& config) {
    // Left to itself the plugin reads only from 0.4 to 5 m, whatever the clip says.
    return {{"depthImageTopicName", "depth/image_raw"},
            {"depthImageCameraInfoTopicName", "depth/camera_info"},
            {"pointCloudTopicName", "depth/points"},
            {"pointCloudCutoff", formatNumber(nearestOf(config))},
            {"pointCloudCutoffMax", formatNumber(farthestOf(config))}};
}

} // namespace rigsight
