// The default integrator, which imitates Gazebo's shading.

#include "core/base/units.h"
#include "core/render/assets/srgb.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/shading/backdrop.h"
#include "core/render/shading/contact_shadows.h"
#include "core/render/shading/haze.h"
#include "core/render/shading/instance_runs.h"
#include "core/render/shading/material_maps.h"
#include "core/render/shading/pbr_terms.h"
#include "core/render/shading/shader.h"

namespace rigsight {
namespace {

constexpr int maxClearLayers = 6;
constexpr size_t mostUnsortedRuns = 20;

/// Shades as Gazebo does: ambient and direct light with hard shadows, and no indirect light.
class DirectLighting final : public Shader {
public:
    DirectLighting(const Scene& scene, const View& view, ShadingOptions shading)
        : Shader(scene),

          caster_(scene.caster(view.visibilityMask)),
          shading_(std::move(shading)),
          visibilityMask_(view.visibilityMask),
          lights_(scene.lights()),
          pixelAngleSquared_(
              static_cast<float>(1 / (view.lens->calibration().fx * view.lens->calibration().fy))),
          anyClear_(std::ranges::any_of(
              scene.instances(), [](const Instance& i) { return i.material.opacity < 1 || i.blends(); })),
          anyShine_(std::ranges::any_of(
              scene.instances(), [](const Instance& i) { return i.material.specular.maxCoeff() > 0; })),
          anyPbr_(std::ranges::any_of(scene.instances(), hasPbrTerms)) {
        for (Light& light : lights_)
            light.parentFromLight.pretranslate(-scene.origin());
        if (scene.world().environment.shadows &&
            (!scene.projectors().empty() || std::ranges::any_of(scene.lights(), &Light::castsShadows)))
            shadowCaster_ = &scene.shadowCaster();
        if (scene.backdrop())
            backdrop_.emplace(scene, view);
        if (scene.world().environment.contactShadowRange > 0)
            contact_.emplace(scene, view);
    }

    void shade(const PixelBatch& pixels, const RayBatch& rays, const HitBatch& hits,
               ShadedBatch& shaded) const override {
        shadeLayer(pixels, rays, hits, shaded);
        if (!anyClear_)
            return;
        // Continue through transparent surfaces. `share` is the fraction of each ray's colour that is still
        // to come.
        RayBatch onward = rays;
        HitBatch layerHits = hits;
        PerRay<float> share;
        for (size_t i = 0; i < rays.count; ++i) {
            share[i] = clearness(rays, hits, i);
            shaded.setColour(i, shaded.colourOf(i) * (1 - share[i]));
        }
        const auto anyLeft = [&] {
            return std::any_of(share.begin(), share.begin() + rays.count, [](float s) { return s > 0; });
        };
        for (int layer = 1; layer <= maxClearLayers && anyLeft(); ++layer) {
            for (size_t i = 0; i < rays.count; ++i) {
                if (share[i] > 0)
                    onward.near[i] = layerHits.distance[i] +
                                     clearancePerDistance * (1 + layerHits.distance[i]) +
                                     clearancePerCoordinate * rays.originOf(i).cwiseAbs().maxCoeff();
                else
                    onward.skip(i);
            }
            caster_.intersect(onward, layerHits);
            ShadedBatch behind;
            shadeLayer(pixels, onward, layerHits, behind);
            for (size_t i = 0; i < rays.count; ++i) {
                if (share[i] <= 0)
                    continue;
                const float clear = layer < maxClearLayers ? clearness(onward, layerHits, i) : 0;
                shaded.setColour(i, shaded.colourOf(i) + behind.colourOf(i) * (share[i] * (1 - clear)));
                shaded.region[i] = withFeature(shaded.region[i], behind.region[i]);
                share[i] *= clear;
            }
        }
    }

private:
    void paint(RayRun run, uint32_t number, const RayBatch& rays, const HitBatch& hits, ShadingPoints& points,
               ShadedBatch& shaded) const {
        const Environment& environment = scene().world().environment;
        const Instance* instance = number == noInstance ? nullptr : &scene().instances()[number];
        const bool isKeyed = instance && shading_.keyColour && !instance->isShadowCatcher &&
                             !instance->glow &&
                             (instance->material.emissive == Colour(shading_.keyColour->data())).all();
        if (!instance || isKeyed) {
            run.fill(points.lit, 0.0F);
            run.fill(shaded.region, number);
            const Colour plain = isKeyed ? instance->material.emissive : environment.background;
            for (int channel = 0; channel < 3; ++channel) {
                const float level = plain[channel];
#pragma omp simd
                for (size_t i = run.begin; i < run.end; ++i)
                    shaded.colour[channel][i] = rays.far[i] > 0 ? level : 0;
            }
            for (size_t i = run.begin; !instance && environment.sky && i < run.end; ++i)
                if (rays.far[i] > 0)
                    shaded.setColour(i, environment.backgroundTowards(rays.directionOf(i)));
            return;
        }
        run.fill(points.lit, instance->material.lit && !instance->isShadowCatcher ? 1.0F : 0.0F);
        findSurfaces(*instance, run, rays, hits, points.surfaces);
        if (instance->material.mapSize > 0 && instance->albedo)
            BoxMapping(*instance, scene().origin()).mapRun(run, points.surfaces);
        shadeBaseColour(*instance, number, run, rays, hits, environment.ambient / static_cast<float>(pi),
                        pixelAngleSquared_, shading_.vertexColours, points, shaded);
    }

    PerRay<bool> shadowsOf(const Light& light, const RayBatch& toLight) const {
        PerRay<bool> blocked{};
        if (shadowCaster_ && light.castsShadows && light.type == Light::Type::Directional)
            shadowCaster_->findOccluded(toLight, blocked);
        else if (shadowCaster_ && light.castsShadows)
            shadowCaster_->findOccluded(toLight, light.parentFromLight.translation().cast<float>(), blocked);
        return blocked;
    }

    void addLight(const Light& light, const RayBatch& rays, const InstanceRuns& runs,
                  const ShadingPoints& points, const PbrTerms& pbr, ShadedBatch& shaded) const {
        LightSamples lightSamples;
        sampleLight(light, points.surfaces, points.lit, rays.count, lightSamples);
        const PerRay<bool> blocked = shadowsOf(light, lightSamples.toLight);
        addDiffuse(light.diffuse, blocked, points, lightSamples, shaded);
        const bool shines = anyShine_ && light.specular.maxCoeff() > 0;
        if (!shines && !anyPbr_)
            return;
        runs.forEach([&](RayRun run, uint32_t number) {
            if (number == noInstance)
                return;
            const Instance& instance = scene().instances()[number];
            if (hasPbrTerms(instance))
                pbr.addHighlights(light, run, rays, points.surfaces, lightSamples, shaded);
            else if (const Material& material = instance.material; shines && material.specular.maxCoeff() > 0)
                addHighlights(material.specular * light.specular, material.roughness, run, rays,
                              points.surfaces, lightSamples, shaded);
        });
    }

    // As in Gazebo, the image is blended over the surface by its alpha. Unlike in Gazebo, the projection
    // spreads with distance and casts shadows.
    void addProjection(const PlacedProjector& projector, const RayBatch& rays, const ShadingPoints& points,
                       ShadedBatch& shaded) const {
        const Eigen::Isometry3f opticalFromScene = projector.sceneFromOptical.inverse();
        RayBatch toProjector;
        toProjector.count = rays.count;
        PerRay<Texture::Texel> texel{};
        for (size_t i = 0; i < rays.count; ++i) {
            toProjector.skip(i);
            if (points.lit[i] == 0)
                continue;
            const Vec3f start = vectorAt(points.surfaces.shadowStart, i);
            const Vec3f point = opticalFromScene * start;
            const Vec3f back = projector.sceneFromOptical.translation() - start;
            const Eigen::Array2f offset = point.head<2>().array() / projector.size.array() / point.z();
            if (point.z() <= projector.near || point.z() > projector.far || offset.abs().maxCoeff() > 0.5F ||
                back.dot(vectorAt(points.surfaces.normal, i)) <= 0)
                continue;
            // Textures repeat, so clamp by half a texel to keep the filter from wrapping to the other side.
            const Image<Texture::Texel>& image = projector.image->image();
            const Eigen::Array2f most =
                0.5F - 0.5F / Eigen::Array2i(image.width(), image.height()).cast<float>();
            const float pixelArea = pixelAngleSquared_ * (start - rays.originOf(i)).squaredNorm();
            texel[i] = projector.image->sample(offset.min(most).max(-most) + 0.5F,
                                               pixelArea / (projector.size.prod() * point.z() * point.z()));
            toProjector.set(i, start, back, 0, 1 - projector.near / point.z());
        }
        PerRay<bool> blocked{};
        if (shadowCaster_)
            shadowCaster_->findOccluded(toProjector, blocked);
        for (size_t i = 0; i < rays.count; ++i) {
            const bool reached = toProjector.far[i] > 0 && !blocked[i];
            shaded.region[i] = withFeature(shaded.region[i], reached ? 1 : 0);
            if (reached)
                shaded.setColour(i, shaded.colourOf(i) +
                                        (SrgbTables::get().decodeTexel(texel[i]) - shaded.colourOf(i)) *
                                            (static_cast<float>(texel[i] >> 24U) / 255));
        }
    }

    // The photo is already lit, so it is only darkened by the fraction of the scene's light that is occluded.
    void addBackdrop(const InstanceRuns& runs, const RayBatch& rays, const HitBatch& hits,
                     const ShadingPoints& points, ShadedBatch& shaded) const {
        PerRay<float> catches;
        runs.forEach([&](RayRun run, uint32_t number) {
            run.fill(catches,
                     number != noInstance && scene().instances()[number].isShadowCatcher ? 1.0F : 0.0F);
        });
        PerRay<float> all;
        all.fill(scene().world().environment.ambient.mean() / static_cast<float>(pi) + 1e-6F);
        PerRay<float> lost{};
        for (const Light& light : lights_) {
            LightSamples lightSamples;
            sampleLight(light, points.surfaces, catches, rays.count, lightSamples);
            const PerRay<bool> blocked = shadowsOf(light, lightSamples.toLight);
            for (size_t i = 0; i < rays.count; ++i) {
                const float strength = lightSamples.strength[i] * light.diffuse.mean();
                all[i] += strength;
                lost[i] += blocked[i] ? strength : 0;
            }
        }
        for (size_t i = 0; i < rays.count; ++i) {
            if (catches[i] > 0 || (hits.instance[i] == noInstance && rays.far[i] > 0)) {
                shaded.setColour(i, backdrop_->towards(rays.directionOf(i)) * (1 - lost[i] / all[i]));
                shaded.region[i] = withFeature(noInstance, static_cast<uint32_t>(lost[i] / all[i] * 8));
            }
        }
    }

    void addContactShadows(const InstanceRuns& runs, const PixelBatch& pixels, size_t count,
                           const ShadingPoints& points, ShadedBatch& shaded) const {
        PerRay<bool> wanted;
        runs.forEach([&](RayRun run, uint32_t number) {
            run.fill(wanted, number != noInstance &&
                                 (points.lit[run.begin] > 0 || scene().instances()[number].isShadowCatcher));
        });
        PerRay<float> light;
        contact_->find(pixels, count, wanted, points.surfaces, light);
        for (PerRay<float>& channel : shaded.colour)
            for (size_t i = 0; i < count; ++i)
                channel[i] *= light[i];
    }

    // SIMD code needs long runs on one instance, so a batch that changes instance often is sorted first.
    void shadeLayer(const PixelBatch& pixels, const RayBatch& rays, const HitBatch& hits,
                    ShadedBatch& shaded) const {
        if (const InstanceRuns runs(hits, rays.count); runs.size() <= mostUnsortedRuns)
            return shadeRuns(runs, pixels, rays, hits, shaded);
        const RayIndices order = orderByInstance(hits, rays.count);
        RayBatch sortedRays;
        HitBatch sortedHits;
        const size_t count = sortedRays.count = rays.count;
        for (size_t to = 0; to < count; ++to) {
            const size_t i = order[to];
            sortedRays.set(to, rays.originOf(i), rays.directionOf(i), rays.near[i], rays.far[i]);
            sortedHits.set(to, hits.distance[i], hits.instance[i], hits.barycentricHitOf(i));
        }
        PixelBatch sortedPixels; // only contact shadows read them
        for (size_t to = 0; contact_ && to < count; ++to)
            sortedPixels.add(pixels.x[order[to]], pixels.y[order[to]], 0);
        ShadedBatch sorted;
        shadeRuns({sortedHits, count}, sortedPixels, sortedRays, sortedHits, sorted);
        for (size_t i = 0; i < count; ++i) {
            shaded.setColour(order[i], sorted.colourOf(i));
            shaded.region[order[i]] = sorted.region[i];
        }
    }

    void shadeRuns(const InstanceRuns& runs, const PixelBatch& pixels, const RayBatch& rays,
                   const HitBatch& hits, ShadedBatch& shaded) const {
        ShadingPoints points;
        runs.forEach([&](RayRun run, uint32_t number) { paint(run, number, rays, hits, points, shaded); });
        PbrTerms pbr;
        if (anyPbr_)
            runs.forEach([&](RayRun run, uint32_t number) {
                if (number != noInstance && points.lit[run.begin] > 0 &&
                    hasPbrTerms(scene().instances()[number]))
                    pbr.prepare(scene().instances()[number], scene().origin(), run, rays, hits,
                                scene().world().environment.ambient / static_cast<float>(pi),
                                pixelAngleSquared_, points, shaded);
            });
        for (const Light& light : lights_)
            addLight(light, rays, runs, points, pbr, shaded);
        if (backdrop_)
            addBackdrop(runs, rays, hits, points, shaded);
        if (contact_)
            addContactShadows(runs, pixels, rays.count, points, shaded);
        for (const PlacedProjector& projector : scene().projectors())
            if (shading_.projectors && (projector.visibilityFlags & visibilityMask_) != 0)
                addProjection(projector, rays, points, shaded);
        applyHaze(scene(), shading_, rays, hits.distance, shaded.colour);
    }

    /// Returns the transmittance, from 0 to 1, of the surface that ray `i` hit; 0 for a miss.
    float clearness(const RayBatch& rays, const HitBatch& hits, size_t i) const {
        if (hits.instance[i] == noInstance)
            return 0;
        const Instance& instance = scene().instances()[hits.instance[i]];
        const float alpha = instance.blends()
                                ? alphaAt(instance, hits.barycentricHitOf(i),
                                          rays.originOf(i) + rays.directionOf(i) * hits.distance[i])
                                : 1;
        return 1 - instance.material.opacity * alpha;
    }

    const RayCaster& caster_;
    ShadingOptions shading_;
    uint32_t visibilityMask_;
    std::vector<Light> lights_; ///< In the scene frame.
    const RayCaster* shadowCaster_ = nullptr;
    std::optional<BackdropView> backdrop_;
    std::optional<ContactShadows> contact_;
    float pixelAngleSquared_;
    bool anyClear_, anyShine_, anyPbr_;
};

} // namespace

std::unique_ptr<Shader> makeDirectLighting(const Scene& scene, const View& view,
                                           const ShadingOptions& options) {
    return std::make_unique<DirectLighting>(scene, view, options);
}

} // namespace rigsight
