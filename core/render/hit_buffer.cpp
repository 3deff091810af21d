#include "core/render/hit_buffer.h"

#include "core/render/scene.h"
#include "core/render/casting/ray_caster.h"

namespace rigsight {
namespace {

/// Enough for any housing; past it a ray skips to the near limit.
constexpr int maxHousingLayers = 4;

/// Traces from the lens itself, then again behind whatever was nearer than the near limit.
void traceBatch(const Scene& scene, const RayCaster& caster, const View& view, const PixelBatch& pixels,
                HitBuffer& buffer) {
    RayBatch rays;
    castThrough(view, pixels, rays);
    std::fill_n(rays.near.begin(), pixels.count, 0.0F);
    PerRay<bool> pending;
    pending.fill(true);
    PerRay<bool> tooNear{};
    HitBatch hits;
    for (int layer = 0, left = 1; left > 0; ++layer) {
        caster.intersect(rays, hits);
        left = 0;
        for (size_t i = 0; i < pixels.count; ++i) {
            if (!pending[i])
                continue;
            const uint32_t pixel = pixels.index[i];
            if (hits.distance[i] >= view.near || rays.near[i] >= view.near) {
                buffer.depth[pixel] =
                    rays.far[i] < 0 ? std::numeric_limits<float>::quiet_NaN() : hits.distance[i];
                buffer.instance[pixel] = hits.instance[i];
                buffer.spot[pixel] = hits.spotOf(i);
                buffer.tooNear[pixel] = tooNear[i];
                pending[i] = false;
                rays.far[i] = -1;
                continue;
            }
            const bool housing =
                scene.placement().bodyOfLink[scene.instances()[hits.instance[i]].link] == view.body;
            tooNear[i] = !housing;
            const float behind = hits.distance[i] + view.near * 1e-3F;
            rays.near[i] = housing && layer < maxHousingLayers ? std::min(behind, view.near) : view.near;
            ++left;
        }
    }
}

} // namespace

void HitBuffer::gather(const PixelBatch& pixels, HitBatch& hits) const {
    for (size_t i = 0; i < pixels.count; ++i)
        hits.set(i, depth[pixels.index[i]], instance[pixels.index[i]], spot[pixels.index[i]]);
}

HitBuffer traceView(const Scene& scene, const View& view) {
    const int width = view.lens->width();
    const int height = view.lens->height();
    HitBuffer buffer{{width, height}, {width, height}, {width, height}, {width, height}};
    const RayCaster& caster = scene.caster(view.visibilityMask);
    forEachTile(*view.lens,
                [&](const PixelBatch& pixels) { traceBatch(scene, caster, view, pixels, buffer); });
    return buffer;
}

HitBuffer withPaint(const Scene& scene, const View& view, const HitBuffer& hits) {
    HitBuffer painted{.instance = hits.instance.clone()};
    const RayCaster& caster = scene.paintCaster();
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        RayBatch rays;
        castThrough(view, pixels, rays);
        HitBatch paint;
        caster.intersect(rays, paint);
        for (size_t i = 0; i < pixels.count; ++i)
            if (paint.instance[i] != noInstance &&
                std::abs(paint.distance[i] - hits.depth[pixels.index[i]]) < paint.distance[i] * 1e-3F)
                painted.instance[pixels.index[i]] = paint.instance[i];
    });
    return painted;
}

} // namespace rigsight
