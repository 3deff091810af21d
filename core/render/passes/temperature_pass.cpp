#include "core/render/passes/temperature_pass.h"

#include "core/base/threads/parallel.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/render/shading/surface.h"

namespace rigsight {
namespace {

float temperatureAt(const Instance& instance, const BarycentricHit& spot, const Vec3f& position) {
    if (!instance.signature)
        return instance.temperature;
    // The texels are temperatures, not light, so the mip-maps do not apply.
    const auto level =
        static_cast<float>(instance.signature->sampleRaw(uvAt(instance, spot, position)) & 255U);
    return instance.temperature + (instance.hottest - instance.temperature) * level / 255;
}

float signatureAt(const Scene& scene, const Instance& instance, const View& view, const HitBuffer& hits,
                  int x, int y) {
    const Vec3 position =
        view.worldFromOptical * Vec3(view.lens->rayThrough({x, y}).value() * hits.depth.at(x, y));
    return temperatureAt(instance, hits.barycentricHitAt(x, y), scene.inScene(position));
}

/// Returns the apparent temperature of a mix of two sources. Radiation grows with the fourth power of
/// temperature.
float mixed(float first, float shareOfFirst, float second) {
    const auto power = [](double kelvin) { return kelvin * kelvin * kelvin * kelvin; };
    return static_cast<float>(
        std::sqrt(std::sqrt(power(second) + (power(first) - power(second)) * shareOfFirst)));
}

void addSurroundingsOf(const PixelBatch& pixels, Image<float>& kelvin, const Scene& scene, const View& view,
                       const HitBuffer& buffer) {
    const Environment& environment = scene.world().environment;
    const auto air = static_cast<float>(environment.temperature);
    RayBatch rays;
    HitBatch hits;
    generateCameraRays(view, scene.origin(), pixels, rays);
    buffer.gather(pixels, hits);

    RayBatch mirrored;
    mirrored.count = pixels.count;
    SurfaceBatch surfaces;
    findSurfaces(scene, rays, hits, surfaces);
    for (size_t i = 0; i < pixels.count; ++i) {
        mirrored.skip(i);
        if (hits.instance[i] == noInstance || scene.instances()[hits.instance[i]].emissivity == 1)
            continue;
        const Vec3f along = rays.directionOf(i).normalized();
        const Vec3f normal = vectorAt(surfaces.normal, i);
        mirrored.set(i, vectorAt(surfaces.shadowStart, i) + normal * 1e-4F * (1 + hits.distance[i]),
                     along - 2 * along.dot(normal) * normal, 0, infinity);
    }
    HitBatch seen;
    scene.caster(view.visibilityMask).intersect(mirrored, seen);

    const auto throughSmoke = [&](float source, float metres) {
        return mixed(source, environment.fog.transmittance(metres, environment.fog.thermalOpticalThickness),
                     air);
    };
    for (size_t i = 0; i < pixels.count; ++i) {
        if (hits.instance[i] == noInstance)
            continue;
        const Instance& instance = scene.instances()[hits.instance[i]];
        float reflected = air;
        if (seen.instance[i] != noInstance) {
            const float source =
                temperatureAt(scene.instances()[seen.instance[i]], seen.barycentricHitOf(i),
                              mirrored.originOf(i) + mirrored.directionOf(i) * seen.distance[i]);
            // Thermal infrared has a long wavelength, so all but the roughest surfaces reflect it specularly.
            reflected = mixed(throughSmoke(source, seen.distance[i]),
                              std::min(1.0F, 2 - 2 * instance.material.roughness), air);
        }
        float& value = kelvin[pixels.index[i]];
        value = throughSmoke(mixed(value, instance.emissivity, reflected),
                             hits.distance[i] * rays.directionOf(i).norm());
    }
}

} // namespace

Image<float> renderTemperature(const Scene& scene, const View& view, const HitBuffer& hits) {
    Image<float> kelvin(hits.depth.width(), hits.depth.height());
    // Indices are shifted by one, so that `noInstance` wraps round to the air. NaN marks a heat signature.
    std::vector<float> uniform{static_cast<float>(scene.world().environment.temperature)};
    for (const Instance& instance : scene.instances())
        uniform.push_back(instance.signature ? NAN : instance.temperature);
    parallelFor(kelvin.height(), [&](size_t row) {
        const auto y = static_cast<int>(row);
        const uint32_t* instances = &hits.instance.at(0, y);
        float* values = &kelvin.at(0, y);
        const float* known = uniform.data();
        for (int x = 0, width = kelvin.width(); x < width; ++x) {
            values[x] = known[instances[x] + 1U];
            if (std::isnan(values[x]) && instances[x] != noInstance &&
                scene.instances()[instances[x]].signature) [[unlikely]]
                values[x] = signatureAt(scene, scene.instances()[instances[x]], view, hits, x, y);
        }
    });
    return kelvin;
}

void addSurroundings(Image<float>& kelvin, const Scene& scene, const View& view, const HitBuffer& hits) {
    if (scene.world().environment.fog.type != Fog::Type::None ||
        std::ranges::any_of(scene.instances(),
                            [](const Instance& instance) { return instance.emissivity < 1; }))
        forEachTile(*view.lens,
                    [&](const PixelBatch& pixels) { addSurroundingsOf(pixels, kelvin, scene, view, hits); });
}

} // namespace rigsight
