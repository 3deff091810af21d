#include "core/render/passes/infrared_pass.h"

#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/render/shading/lighting.h"
#include "core/render/shading/surface.h"
#include "core/render/tiles.h"

namespace rigsight {
namespace {

bool isGlassAt(const Scene& scene, uint32_t instance) {
    return instance != noInstance && scene.instances()[instance].material.opacity < 0.6F;
}

bool isMirror(const Material& material) {
    return material.roughness <= 0.15F &&
           (material.specular.maxCoeff() >= 0.5F || material.pbr.metalness > 0.9F);
}

/// Replaces each hit on glass with the first opaque hit behind it.
void traceBehindGlass(const Scene& scene, const View& view, RayBatch rays, HitBatch& hits) {
    constexpr int mostLayers = 8;
    for (int layer = 0; layer < mostLayers; ++layer) {
        bool any = false;
        for (size_t i = 0; i < rays.count; ++i) {
            const bool passes = isGlassAt(scene, hits.instance[i]);
            rays.near[i] = passes ? hits.distance[i] * 1.0001F : 0;
            rays.far[i] = passes ? view.far : -1;
            any |= passes;
        }
        if (!any)
            return;
        HitBatch next;
        scene.caster(view.visibilityMask).intersect(rays, next);
        for (size_t i = 0; i < rays.count; ++i)
            if (rays.far[i] > 0)
                hits.set(i, next.distance[i], next.instance[i], next.barycentricHitOf(i));
    }
}

struct InfraredTile {
    RayBatch rays;
    HitBatch hits;
    SurfaceBatch surfaces;
    PerRay<float> reflectance{}, facing{};

    /// `pixelArea` is the area that a pixel covers at a depth of 1 m, in square metres.
    void shade(const Instance& instance, RayRun run, float pixelArea) {
        constexpr float cosineOfGlint = 0.966F; // 15°
        const auto& [x, y, z] = rays.direction;
        for (size_t i = run.begin; i < run.end; ++i)
            facing[i] = std::abs(surfaces.normal[0][i] * x[i] + surfaces.normal[1][i] * y[i] +
                                 surfaces.normal[2][i] * z[i]) /
                        std::sqrt(x[i] * x[i] + y[i] * y[i] + z[i] * z[i]);
        VectorPerRay albedo;
        for (int channel = 0; channel < 3; ++channel)
            run.fill(albedo[channel], instance.material.diffuse[channel]);
        for (size_t i = run.begin; i < run.end && instance.hasVertexColours; ++i)
            setVector(albedo, i, diffuseAt(instance, hits.barycentricHitOf(i)));
        if (instance.albedo) {
            PerRay<float> area;
            for (size_t i = run.begin; i < run.end; ++i)
                area[i] = surfaces.uvPerArea[i] * pixelArea * hits.distance[i] * hits.distance[i];
            wrapUvs(instance, run, surfaces);
            multiplyByTexture(*instance.albedo, run, surfaces.u, surfaces.v, area, albedo);
        }
        for (size_t i = run.begin; i < run.end; ++i)
            reflectance[i] = std::max({albedo[0][i], albedo[1][i], albedo[2][i]});
        for (size_t i = run.begin; i < run.end && isMirror(instance.material); ++i)
            reflectance[i] = facing[i] < cosineOfGlint ? 0 : reflectance[i];
    }
};

} // namespace

InfraredSurfaces renderInfrared(const Scene& scene, const View& view, const HitBuffer& hits,
                                const InfraredOptions& options) {
    const int width = view.lens->width();
    const int height = view.lens->height();
    InfraredSurfaces result{{width, height}, {width, height}, {width, height}, {width, height}};
    if (options.normals)
        result.normals = {width, height, Vec3f::Zero()};
    const Calibration& calibration = view.lens->calibration();
    constexpr double beamArea = 1e-5; // a lidar has no focal length, and beams about 3 mrad wide
    const auto pixelArea =
        static_cast<float>(calibration.fx > 0 ? 1 / (calibration.fx * calibration.fy) : beamArea);
    const Eigen::Matrix3f opticalFromWorld = view.worldFromOptical.linear().transpose().cast<float>();
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        InfraredTile tile;
        generateCameraRays(view, scene.origin(), pixels, tile.rays);
        hits.gather(pixels, tile.hits);
        findSurfaces(scene, tile.rays, tile.hits, tile.surfaces);
        for (size_t i = 0; i < pixels.count && options.normals; ++i)
            if (tile.hits.instance[i] != noInstance)
                result.normals[pixels.index[i]] = opticalFromWorld * vectorAt(tile.surfaces.normal, i);
        PerRay<bool> isGlass{};
        forEachRun(tile.hits, pixels.count,
                   [&](RayRun run, uint32_t instance) { run.fill(isGlass, isGlassAt(scene, instance)); });
        if (options.passesGlass && std::ranges::count(isGlass, true) > 0) {
            traceBehindGlass(scene, view, tile.rays, tile.hits);
            findSurfaces(scene, tile.rays, tile.hits, tile.surfaces);
        }
        forEachRun(tile.hits, pixels.count, [&](RayRun run, uint32_t instance) {
            if (instance != noInstance)
                tile.shade(scene.instances()[instance], run, pixelArea);
        });
        copyToImage(pixels, tile.hits.distance, result.depth);
        copyToImage(pixels, tile.reflectance, result.reflectance);
        copyToImage(pixels, tile.facing, result.facing);
        copyToImage(pixels, isGlass, result.isGlass);
    });
    return result;
}

Image<uint8_t> renderShadows(const Scene& scene, const View& view, const Image<float>& depth,
                             const Vec3& eye) {
    const Vec3f origin = scene.inScene(view.worldFromOptical * eye);
    Image<uint8_t> shadows(depth.width(), depth.height());
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        RayBatch rays;
        generateCameraRays(view, scene.origin(), pixels, rays);
        PerRay<float> depths;
        copyFromImage(pixels, depth, depths);
        RayBatch second;
        second.count = pixels.count;
        // Dividing by the depth keeps the rays' parameter a depth, as the clip distances are.
        const size_t count = pixels.count;
        for (int axis = 0; axis < 3; ++axis) {
            const float start = origin[axis];
            for (size_t i = 0; i < count; ++i) {
                second.origin[axis][i] = start;
                second.direction[axis][i] =
                    rays.direction[axis][i] + (rays.origin[axis][i] - start) / depths[i];
            }
        }
        const float near = view.near;
        for (size_t i = 0; i < count; ++i) {
            second.near[i] = near;
            second.far[i] = 0.998F * depths[i];
        }
        for (size_t i = 0; i < count; ++i)
            if (!std::isfinite(depths[i]))
                second.skip(i);
        HitBatch hits;
        scene.caster(view.visibilityMask).intersect(second, hits);
        PerRay<uint8_t> hidden;
        forEachRun(hits, pixels.count, [&](RayRun run, uint32_t instance) {
            run.fill(hidden,
                     static_cast<uint8_t>(instance == noInstance || isGlassAt(scene, instance) ? 0 : 255));
        });
        copyToImage(pixels, hidden, shadows);
    });
    return shadows;
}

} // namespace rigsight
