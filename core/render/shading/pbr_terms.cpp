#include "core/render/shading/pbr_terms.h"

#include "core/render/shading/material_maps.h"

namespace rigsight {
namespace {

/// A primitive has no triangle, so its texture's axes are measured over two short steps.
void locateOnPrimitive(TexturePlace& place, const Instance& instance, const BarycentricHit& spot,
                       const Vec3f& position, const Vec3f& normal) {
    const float step = 1e-3F * instance.worldFromShapeAxes.colwise().norm().head<2>().minCoeff();
    const Vec2f uv = uvAt(instance, spot, position);
    place.secondUv = uv;
    place.steps = {normal.unitOrthogonal() * step, normal.cross(normal.unitOrthogonal()) * step};
    for (size_t i = 0; i < 2; ++i) {
        const Eigen::Array2f change = uvAt(instance, spot, position + place.steps[i]) - uv;
        place.uvSteps[i] = change - change.round(); // across a seam
    }
}

} // namespace

bool hasPbrTerms(const Instance& instance) {
    return instance.material.lit && (instance.material.pbr.metalness > 0 || !instance.maps.empty());
}

void PbrTerms::prepare(const Instance& instance, const Vec3& origin, RayRun run, const RayBatch& rays,
                       const HitBatch& hits, const Colour& ambient, float pixelAngleSquared,
                       ShadingPoints& points, ShadedBatch& shaded) {
    SurfaceBatch& surfaces = points.surfaces;
    const auto boxMapping = instance.material.mapSize > 0 && instance.albedo
                                ? std::optional(BoxMapping(instance, origin))
                                : std::nullopt;
    for (size_t i = run.begin; i < run.end; ++i) {
        MaterialSample sample(instance.material, vectorAt(points.albedo, i), vectorAt(surfaces.normal, i));
        if (!instance.maps.empty()) {
            const float facing = std::max(std::abs(sample.normal.dot(rays.directionOf(i))), 0.01F);
            TexturePlace place{.uv = {surfaces.u[i], surfaces.v[i]},
                               .area = pixelAngleSquared * hits.distance[i] * hits.distance[i] / facing *
                                       surfaces.uvPerArea[i]};
            if (boxMapping)
                boxMapping->locate(place, vectorAt(surfaces.position, i), sample.normal);
            else if (instance.part)
                place.locateOn(instance.part->mesh, instance, hits.barycentricHitOf(i));
            else
                locateOnPrimitive(place, instance, hits.barycentricHitOf(i), vectorAt(surfaces.position, i),
                                  sample.normal);
            sample.applyMaps(instance, place);
        }
        setVector(surfaces.normal, i, sample.normal);
        setVector(points.albedo, i, sample.albedo * (1 - sample.metalness));
        setVector(metalReflectance_, i, sample.albedo * sample.metalness);
        dielectricReflectance_[i] = 0.04F * (1 - sample.metalness) * instance.material.specular.mean();
        alpha_[i] = std::max(sample.roughness * sample.roughness, 0.01F);
        shaded.setColour(i, shaded.colourOf(i) +
                                sample.albedo * (sample.bakedLight - ambient * sample.metalness));
    }
}

void PbrTerms::addHighlights(const Light& light, RayRun run, const RayBatch& rays,
                             const SurfaceBatch& surfaces, const LightSamples& lightSamples,
                             ShadedBatch& shaded) const {
    for (size_t i = run.begin; i < run.end; ++i) {
        if (lightSamples.strength[i] <= 0)
            continue;
        const Vec3f normal = vectorAt(surfaces.normal, i);
        const Vec3f toEye = -rays.directionOf(i).normalized();
        const Vec3f toLight = lightSamples.toLight.directionOf(i);
        const float alphaSquared = alpha_[i] * alpha_[i];
        const float along = normal.dot((toEye + toLight).normalized());
        const float spread = along * along * (alphaSquared - 1) + 1;
        const auto masking = [&](const Vec3f& way) {
            const float cosine = std::max(normal.dot(way), 0.01F);
            return cosine + std::sqrt(alphaSquared + (1 - alphaSquared) * cosine * cosine);
        };
        const float highlight =
            lightSamples.strength[i] * alphaSquared / (spread * spread * masking(toEye) * masking(toLight));
        shaded.setColour(i, shaded.colourOf(i) +
                                (vectorAt(metalReflectance_, i).array() + dielectricReflectance_[i]) *
                                    light.specular * highlight);
    }
}

} // namespace rigsight
