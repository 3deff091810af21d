// The randomiser of lighting: distant lights of its own, or the light of an HDR panorama.

#include "core/render/path_tracing/environment_map.h"
#include "core/render/shading/lighting.h"
#include "core/scenes/steps.h"

namespace rigsight {
namespace {

/// Returns a black body's colour by Wien's law at three wavelengths. It is white at 6500 K, and its mean is
/// 1.
Colour lightAt(double kelvin) {
    const Eigen::Array3d micrometres(0.61, 0.55, 0.465);
    const Colour colour = (14388 / micrometres * (1 / 6500.0 - 1 / kelvin)).exp().cast<float>();
    return colour / colour.mean();
}

Light distantLight(const Vec3& direction, const Colour& colour) {
    return {.type = Light::Type::Directional,
            .direction = direction,
            .diffuse = colour,
            .specular = colour,
            .castsShadows = true};
}

void setDistantLights(Variation& frame, const DatasetConfig& datasetConfig) {
    Rng rng = frame.rngFor("lights");
    const double kelvin = rng.within(datasetConfig.range("randomise/lights/colour"));
    const Colour tint(
        1, static_cast<float>(frame.rngFor("tint").within(datasetConfig.range("randomise/lights/tint"))), 1);
    frame.world.environment.ambient =
        lightAt((kelvin + 6500) / 2) * tint * rng.within(datasetConfig.range("randomise/lights/ambient"));
    const double intensity = rng.within(datasetConfig.range("randomise/lights/intensity"));
    std::vector<double> shares(rng.countWithin(datasetConfig.range("randomise/lights/count")));
    double sum = 0;
    for (double& share : shares) {
        share = sum == 0 ? 1 : rng.between(0.15, 0.8);
        sum += share;
    }
    for (const double share : shares) {
        const Vec3 turn{0, rng.within(datasetConfig.range("randomise/lights/elevation")), rng.angle()};
        frame.world.lights.push_back(distantLight(poseAt(Vec3::Zero(), turn) * Vec3::UnitX(),
                                                  lightAt(kelvin) * tint * (intensity * share / sum)));
    }
}

/// The fast integrator cannot use a map. Its bright parts become `count` lights and the rest becomes the
/// ambient light, so that a floor is lit as it is in a photo.
void approximate(const EnvironmentMap& map, size_t count, World& world, Rng& rng) {
    const auto lights = static_cast<float>(count);
    Colour unlit = map.lightOnFloor();
    for (size_t i = 0; i < count && map.sampledPower() > 0; ++i) {
        const EnvironmentMap::Sample bright = map.sample(
            std::min(almostOne, static_cast<float>(static_cast<double>(i) + rng.unit()) / lights), 0.5F);
        if (bright.direction.z() <= 0)
            continue;
        // What the light adds to the radiance of a white surface that faces it.
        const Colour added = (bright.radiance / luminanceOf(bright.radiance) * map.sampledPower() /
                              (lights * static_cast<float>(pi)))
                                 .min(unlit / bright.direction.z());
        unlit = (unlit - added * bright.direction.z()).max(0.0F);
        world.lights.push_back(distantLight(-bright.direction.cast<double>(), added / lightGain));
    }
    world.environment.ambient = unlit * pi;
    world.environment.background = map.lightOnFloor();
}

void setPanorama(Variation& frame, const DatasetConfig& datasetConfig, const Panoramas& panoramas) {
    Rng rng = frame.rngFor("panorama");
    Image<Colour> radiance = panoramas.at(rng.below(panoramas.files().size()), frame.problems)->clone();
    // Panoramas come in any unit, so each is scaled to the brightness that the other settings ask for.
    const double ambient = rng.within(datasetConfig.range("randomise/lights/ambient"));
    const double wanted =
        ambient / pi + lightGain * rng.within(datasetConfig.range("randomise/lights/intensity"));
    const float own = luminanceOf(EnvironmentMap(radiance.clone()).lightOnFloor());
    for (Colour& texel : radiance.pixels())
        texel *= static_cast<float>(wanted) / std::max(own, 1e-20F);
    frame.illumination =
        std::make_shared<const Illumination>(Illumination{EnvironmentMap(std::move(radiance), rng.angle())});
    approximate(frame.illumination->map, rng.countWithin(datasetConfig.range("randomise/lights/count")),
                frame.world, rng);
}

} // namespace

RandomStep lightsStep(const SceneRoles& roles, std::shared_ptr<const Panoramas> panoramas) {
    return [datasetConfig = roles.datasetConfig, panoramas = std::move(panoramas)](Variation& frame) {
        frame.world.environment.shadows = true;
        frame.world.lights.clear();
        if (panoramas)
            setPanorama(frame, datasetConfig, *panoramas);
        else
            setDistantLights(frame, datasetConfig);
    };
}

} // namespace rigsight
