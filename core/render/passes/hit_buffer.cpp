#include "core/render/passes/hit_buffer.h"

#include "core/render/passes/tile_hits.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/render/tiles.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace rigsight {
namespace {

/// The most surfaces of a sensor's own housing that a ray steps through before it skips to the near limit.
constexpr int maxHousingLayers = 4;

/// Traces again behind whatever was nearer than the near limit.
void lookPastNear(const Scene& scene, const RayCaster& caster, const View& view, RayBatch rays,
                  HitBatch& hits, PerRay<bool>& tooNear) {
    for (int layer = 0;; ++layer) {
        bool any = false;
        for (size_t i = 0; i < rays.count; ++i) {
            if (hits.distance[i] >= view.near || rays.near[i] >= view.near) {
                rays.far[i] = -1;
                continue;
            }
            const int link = scene.instances()[hits.instance[i]].link;
            const bool housing = view.housing.empty() ? scene.placement().bodyOfLink[link] == view.body
                                                      : std::ranges::count(view.housing, link) > 0;
            tooNear[i] = !housing;
            const float behind = hits.distance[i] + view.near * 1e-3F;
            rays.near[i] = housing && layer < maxHousingLayers ? std::min(behind, view.near) : view.near;
            any = true;
        }
        if (!any)
            return;
        HitBatch next;
        caster.intersect(rays, next);
        for (size_t i = 0; i < rays.count; ++i)
            if (rays.far[i] > 0)
                hits.set(i, next.distance[i], next.instance[i], next.barycentricHitOf(i));
    }
}

/// Most barycentrics are never read, and they would push triangles and texels out of the cache. They are read
/// only after the loop over the tiles has ended, and the locked instructions that end it flush these stores.
template <typename Value>
void copyPastCache(const PerRay<Value>& from, PerRay<Value>& to) {
#ifdef __SSE2__
    for (size_t i = 0; i < batchSize; i += sizeof(__m128i) / sizeof(Value))
        _mm_stream_si128(reinterpret_cast<__m128i*>(&to[i]),
                         _mm_load_si128(reinterpret_cast<const __m128i*>(&from[i])));
#else
    to = from;
#endif
}

void traceTile(const Scene& scene, const RayCaster& caster, const View& view, const PixelBatch& pixels,
               const RayBatch& rays, HitBatch& hits, HitBuffer& buffer) {
    prefetchTile(buffer.depth, pixels.index[0]);
    prefetchTile(buffer.instance, pixels.index[0]);
    prefetchTile(buffer.tooNear, pixels.index[0]);
    caster.intersect(rays, hits);
    PerRay<bool> tooNear{};
    unsigned unusual = 0;
    for (size_t i = 0, count = pixels.count; i < count; ++i)
        unusual |= (hits.distance[i] < view.near ? 1U : 0U) | (rays.far[i] < 0 ? 1U : 0U);
    if (unusual != 0) {
        lookPastNear(scene, caster, view, rays, hits, tooNear);
        for (size_t i = 0; i < pixels.count; ++i)
            hits.distance[i] = rays.far[i] < 0 ? NAN : hits.distance[i];
    }
    copyToImage(pixels, hits.distance, buffer.depth);
    copyToImage(pixels, hits.instance, buffer.instance);
    copyToImage(pixels, tooNear, buffer.tooNear);
    HitBuffer::TileBarycentrics& barycentrics = buffer.barycentrics[tileIndexIn(buffer.barycentrics, pixels)];
    copyPastCache(hits.face, barycentrics.face);
    copyPastCache(hits.u, barycentrics.u);
    copyPastCache(hits.v, barycentrics.v);
}

} // namespace

void HitBuffer::gather(const PixelBatch& pixels, HitBatch& hits) const {
    // The tile below is most likely this thread's next.
    const size_t next = pixels.index[0] + Tile::side * static_cast<size_t>(depth.width());
    prefetchTile(depth, next);
    prefetchTile(instance, next);
    copyFromImage(pixels, depth, hits.distance);
    copyFromImage(pixels, instance, hits.instance);
    const TileBarycentrics& tile = barycentrics[tileIndexIn(barycentrics, pixels)];
    std::copy_n(tile.face.begin(), pixels.count, hits.face.begin());
    std::copy_n(tile.u.begin(), pixels.count, hits.u.begin());
    std::copy_n(tile.v.begin(), pixels.count, hits.v.begin());
}

BarycentricHit HitBuffer::barycentricHitAt(int x, int y) const {
    const TileBarycentrics& tile = barycentrics.at(x / Tile::side, y / Tile::side);
    const size_t ray = rayInTile(x, y, depth.width(), depth.height());
    return {tile.face[ray], tile.u[ray], tile.v[ray]};
}

HitBuffer traceView(const Scene& scene, const View& view) {
    HitBuffer buffer;
    traceView(scene, view, buffer, {});
    return buffer;
}

void traceView(const Scene& scene, const View& view, HitBuffer& buffer, const TileHitsWork& work) {
    const int width = view.lens->width();
    const int height = view.lens->height();

    buffer = {{width, height},
              {width, height},
              {Tile::countAlong(width), Tile::countAlong(height)},
              {width, height}};
    const RayCaster& caster = view.seesThroughGlass ? scene.casterThroughGlass(view.visibilityMask)
                                                    : scene.caster(view.visibilityMask);
    // Rays start at the camera centre, because depth sensors are blocked by surfaces nearer than the near
    // limit.
    View fromCentre = view;
    fromCentre.near = 0;
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        RayBatch rays;
        HitBatch hits;
        generateCameraRays(fromCentre, scene.origin(), pixels, rays);
        traceTile(scene, caster, view, pixels, rays, hits, buffer);
        if (work)
            work(pixels, rays, hits);
    });
}

void forEachTileOfHits(const Scene& scene, const View& view, const HitBuffer& buffer,
                       const TileHitsWork& work) {
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        RayBatch rays;
        HitBatch hits;
        generateCameraRays(view, scene.origin(), pixels, rays);
        buffer.gather(pixels, hits);
        work(pixels, rays, hits);
    });
}

HitBuffer withPaint(const Scene& scene, const View& view, const HitBuffer& hits) {
    HitBuffer painted{.instance = hits.instance.clone()};
    const RayCaster& caster = scene.paintCaster();
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        RayBatch rays;
        generateCameraRays(view, scene.origin(), pixels, rays);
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
