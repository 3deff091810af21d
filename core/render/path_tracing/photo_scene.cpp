#include "core/render/path_tracing/photo_scene.h"

#include "core/base/units.h"
#include "core/render/assets/srgb.h"
#include "core/render/shading/surface.h"

namespace rigsight {
namespace {

/// Outside the metallic-roughness model, Gazebo scales a dielectric's reflection by the specular colour.
float reflectanceOf(const Material& material) {
    const float amplitude = (material.pbr.ior - 1) / (material.pbr.ior + 1);
    return amplitude * amplitude * (material.pbr.isStated ? 1 : std::min(material.specular.mean(), 1.0F));
}

float uvPerAreaOf(const TexturePlace& place) {
    const auto& [first, second] = place.uvSteps;
    return std::abs(first.x() * second.y() - first.y() * second.x()) /
           std::max(place.steps[0].cross(place.steps[1]).norm(), 1e-20F);
}

} // namespace

PhotoScene::PhotoScene(const Scene& placed, const View& seen, const ShadingOptions& options)
    : scene(placed),
      view(seen),
      shading(options),
      illumination(options.photo.illumination.get()),
      triangles(placed, seen.visibilityMask, std::bind_front(&PhotoScene::transmittanceAt, this)),
      lights(placed, triangles, illumination, seen.visibilityMask) {
    for (const Instance& instance : scene.instances()) {
        if (instance.material.mapSize > 0 && instance.albedo)
            boxMappings_.emplace(traits.size(), BoxMapping(instance, scene.origin()));
        traits.push_back({instance.shapeFromScene.linear().transpose(), reflectanceOf(instance.material),
                          TriangleScene::mayPassLight(instance),
                          !instance.albedo && instance.maps.empty() && !instance.hasVertexColours,
                          instance.material.emissive.maxCoeff() > 0});
    }
    if (!illumination)
        indoorAmbient = scene.world().environment.ambient / static_cast<float>(pi);
    if (scene.backdrop())
        backdrop.emplace(scene, view);
}

MaterialSample PhotoScene::materialAt(uint32_t instance, const BarycentricHit& spot, const Vec3f& position,
                                      const Vec3f& facet, float footprint) const {
    const Instance& placed = scene.instances()[instance];
    const TriangleMesh& mesh = *triangles.meshOf(instance);
    MaterialSample sample(placed.material, placed.material.diffuse, facet);
    if (!mesh.normals.empty()) {
        const auto [a, b, c] = mesh.triangles[spot.face];
        const Vec3f smooth =
            traits[instance].forNormals *
            (mesh.normals[a] * (1 - spot.u - spot.v) + mesh.normals[b] * spot.u + mesh.normals[c] * spot.v);
        if (smooth.dot(facet) > 0) // not zero, NaN or inward
            sample.normal = smooth * (1 / smooth.norm());
    }
    if (traits[instance].isPlain)
        return sample;
    sample.albedo = diffuseAt(placed, spot);
    if (!placed.isTextured())
        return sample;
    TexturePlace place{.uv = wrappedUv(placed, uvOnMesh(mesh, spot))};
    place.locateOn(mesh, placed, spot);
    float uvPerArea = uvPerAreaOf(place);
    if (placed.material.mapSize > 0 && placed.albedo) {
        boxMappings_.at(instance).locate(place, position, sample.normal);
        uvPerArea = boxMappings_.at(instance).uvPerArea();
    }
    if (placed.albedo)
        sample.albedo *=
            SrgbTables::get().decodeTexel(placed.albedo->sample(place.uv, footprint * footprint * uvPerArea));
    sample.applyMaps(placed, place);
    return sample;
}

float PhotoScene::alphaAt(uint32_t instance, const BarycentricHit& spot) const {
    const Instance& placed = scene.instances()[instance];
    if (!placed.blends() && !placed.hasHoles())
        return placed.alpha;
    const float alpha = Texture::alphaOf(
        placed.albedo->sampleRaw(wrappedUv(placed, uvOnMesh(*triangles.meshOf(instance), spot))));
    if (placed.blends())
        return placed.alpha * alpha;
    return alpha < placed.material.alphaCutoff ? 0 : placed.alpha;
}

Colour PhotoScene::transmittanceAt(uint32_t instance, const BarycentricHit& spot, const Vec3f& position,
                                   float cosine) const {
    const float alpha = alphaAt(instance, spot);
    if (scene.instances()[instance].material.pbr.transmission == 0)
        return Colour::Constant(1 - alpha);
    const MaterialSample material = materialAt(instance, spot, position, Vec3f::UnitZ(), 0);
    const float atNormal = traits[instance].reflectance;
    const float reflected =
        atNormal + (std::min(50 * atNormal, 1.0F) - atNormal) * std::pow(1 - cosine, 5.0F);
    return 1 - alpha +
           material.albedo * alpha * material.transmission * (1 - material.metalness) * (1 - reflected);
}

} // namespace rigsight
