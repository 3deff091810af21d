// The `normals` output channel.

// Renders surface normals in the optical frame. Red, green and blue are X, Y and Z, with -1 to 1 mapped to 0
// to 255. A pixel with no surface is black, which encodes no unit vector.

#include "core/render/frame_renderer.h"
#include "core/render/passes/hit_buffer.h"
#include "core/render/scene.h"
#include "core/render/shading/surface.h"
#include "core/sensors/output_channel.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {
namespace {

ImageReading renderNormals(const Capture& capture, const View& view) {
    const Scene& scene = capture.renderer.scene();
    const std::shared_ptr<const HitBuffer> buffer = capture.renderer.hits(view);
    const Eigen::Matrix3f opticalFromWorld = view.worldFromOptical.linear().transpose().cast<float>();
    Image<Rgb8> normals(view.lens->width(), view.lens->height(), {0, 0, 0});
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        RayBatch rays;
        HitBatch hits;
        SurfaceBatch surfaces;
        generateCameraRays(view, scene.origin(), pixels, rays);
        buffer->gather(pixels, hits);
        findSurfaces(scene, rays, hits, surfaces);
        for (size_t i = 0; i < pixels.count; ++i) {
            if (hits.instance[i] == noInstance)
                continue;
            const Eigen::Array3f normal = opticalFromWorld * vectorAt(surfaces.normal, i);
            const Eigen::Array<uint8_t, 3, 1> levels = ((normal + 1) * 127.5F).round().cast<uint8_t>();
            normals[pixels.index[i]] = {levels.x(), levels.y(), levels.z()};
        }
    });
    return {.pixels = share(std::move(normals))};
}

} // namespace

extern const OutputChannel normalsChannel{.name = "normals", .render = renderNormals};

} // namespace rigsight
