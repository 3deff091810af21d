#include "core/render/shader.h"

#include "core/base/units.h"
#include "core/render/srgb.h"
#include "core/render/surface.h"

namespace rigsight {
namespace {

constexpr int maxClearLayers = 6;

/// How far to step off a surface: well above the rounding error of a float at that place.
float clearanceAt(const Vec3f& position, float distance) {
    return 1e-5F * (1 + distance) + 1e-6F * position.cwiseAbs().maxCoeff();
}

uint32_t withFeature(uint32_t region, uint32_t feature) {
    return (region ^ feature) * 0x9E3779B1U + 1;
}

/// One of a few dozen directions; the odd offset keeps the axes away from the boundaries.
uint32_t coarseDirection(const Vec3f& normal) {
    const auto step = [](float component) { return static_cast<uint32_t>(component * 1.7F + 2.5F); };
    return step(normal.x()) + 5 * step(normal.y()) + 25 * step(normal.z());
}

/// Along whichever of the world's axes the surface faces most.
void throwMapOn(Surface& surface, const Vec3f& position, const Material& material, const Texture& map) {
    int axis = 0;
    surface.normal.cwiseAbs().maxCoeff(&axis);
    const Vec2f flat(position[(axis + 1) % 3], position[(axis + 2) % 3]);
    const float aspect = static_cast<float>(map.image().width()) / static_cast<float>(map.image().height());
    const Vec2f perMetre = Vec2f(1, aspect) / material.mapSize;
    surface.uv = mirroredUv(
        (Eigen::Rotation2Df(material.mapTurn) * flat).cwiseProduct(perMetre) + Vec2f::Constant(0.5F), map);
    surface.uvPerArea = perMetre.prod();
}

/// A light as it reaches one point.
struct Incoming {
    Vec3f towardsLight;
    float distance;
    float strength;
};

class Lamp {
public:
    explicit Lamp(const Light& light)
        : light_(light),
          position_(light.parentFromLight.translation().cast<float>()),
          backwards_(-(light.parentFromLight.linear() * light.direction).normalized().cast<float>()),
          cosInner_(std::cos(light.innerAngle / 2)),
          cosOuter_(std::cos(light.outerAngle / 2)) {}

    Incoming at(const Vec3f& point) const {
        if (light_.type == Light::Type::Directional)
            return {backwards_, infinity, 1};
        const Vec3f offset = position_ - point;
        const float distance = std::max(offset.norm(), 1e-6F);
        Incoming incoming{offset / distance, distance, 0};
        if (distance > light_.range)
            return incoming;
        incoming.strength =
            1 / std::max(light_.constant + distance * (light_.linear + distance * light_.quadratic), 1e-3F);
        if (light_.type == Light::Type::Spot) {
            const float inward =
                (incoming.towardsLight.dot(backwards_) - cosOuter_) / std::max(cosInner_ - cosOuter_, 1e-6F);
            incoming.strength *= inward > 0 ? std::pow(std::min(inward, 1.0F), light_.falloff) : 0;
        }
        return incoming;
    }

private:
    const Light& light_;
    Vec3f position_;
    Vec3f backwards_;
    float cosInner_;
    float cosOuter_;
};

/// The GGX highlight of a surface that reflects 4% head on, as paint and plastic do. For a whole batch,
/// because one at a time the processor waits on each root and division.
PerRay<float> highlightsOf(const RayBatch& rays, const RayBatch& toLight, const PerRay<Vec3f>& normals,
                           const PerRay<float>& roughness) {
    PerRay<float> highlights;
#pragma omp simd
    for (size_t i = 0; i < rays.count; ++i) {
        const float dx = rays.direction[0][i];
        const float dy = rays.direction[1][i];
        const float dz = rays.direction[2][i];
        const float perLength = 1 / std::sqrt(dx * dx + dy * dy + dz * dz);
        const float x = toLight.direction[0][i] - dx * perLength; // halfway between the light and the eye
        const float y = toLight.direction[1][i] - dy * perLength;
        const float z = toLight.direction[2][i] - dz * perLength;
        const float along = normals[i].x() * x + normals[i].y() * y + normals[i].z() * z;
        const float cosSquared = along * along / (x * x + y * y + z * z + 1e-12F);
        const float alpha = roughness[i] * roughness[i];
        const float alphaSquared = alpha > 0.01F ? alpha * alpha : 1e-4F;
        const float spread = cosSquared * (alphaSquared - 1) + 1;
        highlights[i] = 0.04F * alphaSquared / (4 * spread * spread);
    }
    return highlights;
}

} // namespace

Colour backgroundTowards(const Environment& environment, const Vec3f& direction) {
    if (!environment.sky)
        return environment.background;
    const float fromZenith = 1 - std::max(0.0F, direction.z()) / direction.norm();
    const float haze = fromZenith * fromZenith * fromZenith * fromZenith;
    return Colour(0.13F, 0.30F, 0.68F) * (1 - haze) + Colour(0.66F, 0.78F, 0.90F) * haze;
}

struct Shader::Points {
    PerRay<const Material*> material; ///< Null where there is nothing to light.
    PerRay<const Instance*> coloured; ///< Null where the colour does not come from a material.
    PerRay<Vec2f> uv;
    PerRay<float> uvArea; ///< Of the pixel, in the texture.
    PerRay<Vec3f> normal;
    PerRay<Vec3f> shadowStart;
    PerRay<Colour> albedo;
    PerRay<float> roughness;
    bool anyShine = false;
};

Shader::Shader(const Scene& scene, const View& view, const Look& look)
    : scene_(scene),
      caster_(scene.caster(view.visibilityMask)),
      look_(look),
      visibilityMask_(view.visibilityMask),
      pixelAngleSquared_(static_cast<float>(1 / (view.lens->calibration().fx * view.lens->calibration().fy))),
      anyClear_(
          std::ranges::any_of(scene.instances(), [](const Instance& i) { return i.material.opacity < 1; })) {
    if (scene.world().environment.shadows &&
        (!scene.projectors().empty() || std::ranges::any_of(scene.lights(), &Light::castsShadows)))
        shadowCaster_ = &scene.shadowCaster();
    if (scene.backdrop())
        backdrop_.emplace(scene, view);
    if (scene.world().environment.contactReach > 0)
        contact_.emplace(scene);
}

void Shader::findSurfaces(const RayBatch& rays, const HitBatch& hits, Points& points,
                          ShadedBatch& shaded) const {
    SurfaceFinder surfaces;
    for (size_t i = 0; i < rays.count; ++i) {
        const Vec3f direction = rays.directionOf(i);
        points.coloured[i] = nullptr;
        points.material[i] = nullptr;
        points.normal[i] = Vec3f::Zero();
        points.roughness[i] = 1;
        shaded.region[i] = hits.instance[i];
        if (hits.instance[i] == noInstance) {
            shaded.colour[i] =
                rays.far[i] > 0 ? backgroundTowards(scene_.world().environment, direction) : Colour::Zero();
            continue;
        }
        const Instance& instance = scene_.instances()[hits.instance[i]];
        const Material& material = instance.material;
        if (look_.keepsPureRed && !instance.showsBackdrop && !instance.glow &&
            (material.emissive == Colour(1, 0, 0)).all()) {
            shaded.colour[i] = material.emissive;
            continue;
        }
        const float distance = hits.distance[i];
        const Vec3f position = rays.originOf(i) + direction * distance;
        const bool textured = instance.albedo || instance.glow;
        Surface surface = surfaces.at(instance, hits.spot[i], position, direction, textured);
        if (material.mapSize > 0 && instance.albedo)
            throwMapOn(surface, position, material, *instance.albedo);
        if (textured) {
            const float facing = std::max(std::abs(surface.normal.dot(direction)), 0.01F);
            points.uv[i] = surface.uv;
            points.uvArea[i] = pixelAngleSquared_ * distance * distance / facing * surface.uvPerArea;
        }
        shaded.region[i] = withFeature(withFeature(shaded.region[i], 0), coarseDirection(surface.normal));
        points.coloured[i] = &instance;
        points.material[i] = material.lit && !instance.showsBackdrop ? &material : nullptr;
        points.normal[i] = surface.normal;
        points.shadowStart[i] = surface.shadowStart + surface.normal * clearanceAt(position, distance);
        points.roughness[i] = material.roughness;
        points.anyShine |= material.specular.maxCoeff() > 0;
    }
}

// Short loops, so that the processor can wait for several rays' texels at once.
void Shader::findColours(size_t count, Points& points, ShadedBatch& shaded) const {
    PerRay<Texture::Texel> texels;
    for (size_t i = 0; i < count; ++i)
        if (const Instance* instance = points.coloured[i]; instance && instance->albedo)
            texels[i] = instance->albedo->sample(points.uv[i], points.uvArea[i]);
    const SrgbTables& srgb = SrgbTables::get();
    const Colour ambient = scene_.world().environment.ambient / static_cast<float>(pi);
    for (size_t i = 0; i < count; ++i) {
        const Instance* instance = points.coloured[i];
        if (!instance)
            continue;
        const Material& material = instance->material;
        Colour albedo = material.diffuse;
        if (instance->albedo)
            albedo *= srgb.decodeTexel(texels[i]);
        Colour glow = material.emissive;
        if (instance->glow)
            glow *= srgb.decodeTexel(instance->glow->sample(points.uv[i], points.uvArea[i]));
        shaded.colour[i] = glow + (material.lit ? Colour((albedo + material.ambient) * ambient) : albedo);
        points.albedo[i] = albedo;
    }
}

void Shader::addLight(const Light& light, const RayBatch& rays, const Points& points,
                      ShadedBatch& shaded) const {
    const Lamp lamp(light);
    RayBatch toLight;
    toLight.count = rays.count;
    toLight.time = rays.time;
    PerRay<float> strength;
    for (size_t i = 0; i < rays.count; ++i) {
        strength[i] = 0;
        if (points.material[i]) {
            const Incoming incoming = lamp.at(points.shadowStart[i]);
            strength[i] = lightGain * incoming.strength * points.normal[i].dot(incoming.towardsLight);
            toLight.set(i, points.shadowStart[i], incoming.towardsLight, 0, incoming.distance);
        }
        if (!(strength[i] > 0))
            toLight.skip(i);
    }
    PerRay<bool> blocked{};
    if (shadowCaster_ && light.castsShadows)
        shadowCaster_->findBlocked(toLight, blocked);

    bool anyLit = false;
    for (size_t i = 0; i < rays.count; ++i) {
        shaded.region[i] = withFeature(shaded.region[i], blocked[i] ? 1 : 0);
        strength[i] = blocked[i] ? 0 : strength[i];
        anyLit |= strength[i] > 0;
        if (strength[i] > 0)
            shaded.colour[i] += points.albedo[i] * light.diffuse * strength[i];
    }
    if (!anyLit || !points.anyShine || light.specular.maxCoeff() <= 0)
        return;
    const PerRay<float> highlights = highlightsOf(rays, toLight, points.normal, points.roughness);
    for (size_t i = 0; i < rays.count; ++i)
        if (strength[i] > 0)
            shaded.colour[i] += points.material[i]->specular * light.specular * (strength[i] * highlights[i]);
}

// As in Gazebo, the picture covers the surface by its alpha. Unlike there, it spreads and casts shadows.
void Shader::addProjection(const PlacedProjector& projector, const RayBatch& rays, const Points& points,
                           ShadedBatch& shaded) const {
    const Eigen::Isometry3f opticalFromWorld = projector.worldFromOptical.inverse();
    RayBatch toProjector;
    toProjector.count = rays.count;
    PerRay<Texture::Texel> texel{};
    for (size_t i = 0; i < rays.count; ++i) {
        toProjector.skip(i);
        if (!points.material[i])
            continue;
        const Vec3f point = opticalFromWorld * points.shadowStart[i];
        const Vec3f back = projector.worldFromOptical.translation() - points.shadowStart[i];
        const Eigen::Array2f offset = point.head<2>().array() / projector.size.array() / point.z();
        if (point.z() <= projector.near || point.z() > projector.far || offset.abs().maxCoeff() > 0.5F ||
            back.dot(points.normal[i]) <= 0)
            continue;
        // Textures repeat, so the outermost half texel must not reach round to the other side.
        const Image<Texture::Texel>& image = projector.picture->image();
        const Eigen::Array2f most = 0.5F - 0.5F / Eigen::Array2i(image.width(), image.height()).cast<float>();
        const float pixelArea = pixelAngleSquared_ * (points.shadowStart[i] - rays.originOf(i)).squaredNorm();
        texel[i] = projector.picture->sample(offset.min(most).max(-most) + 0.5F,
                                             pixelArea / (projector.size.prod() * point.z() * point.z()));
        toProjector.set(i, points.shadowStart[i], back, 0, 1 - projector.near / point.z());
    }
    PerRay<bool> blocked{};
    if (shadowCaster_)
        shadowCaster_->findBlocked(toProjector, blocked);
    for (size_t i = 0; i < rays.count; ++i) {
        const bool reached = toProjector.far[i] > 0 && !blocked[i];
        shaded.region[i] = withFeature(shaded.region[i], reached ? 1 : 0);
        if (reached)
            shaded.colour[i] += (SrgbTables::get().decodeTexel(texel[i]) - shaded.colour[i]) *
                                (static_cast<float>(texel[i] >> 24U) / 255);
    }
}

// The photo has its own light, so it only loses the share of the scene's light that something blocks.
void Shader::addBackdrop(const RayBatch& rays, const HitBatch& hits, const Points& points,
                         ShadedBatch& shaded) const {
    const auto catches = [&](size_t i) {
        return hits.instance[i] != noInstance && scene_.instances()[hits.instance[i]].showsBackdrop;
    };
    PerRay<float> all;
    all.fill(scene_.world().environment.ambient.mean() / static_cast<float>(pi) + 1e-6F);
    PerRay<float> lost{};
    for (const Light& light : scene_.lights()) {
        const Lamp lamp(light);
        RayBatch toLight;
        toLight.count = rays.count;
        PerRay<float> strength{};
        for (size_t i = 0; i < rays.count; ++i) {
            toLight.skip(i);
            if (!catches(i))
                continue;
            const Incoming incoming = lamp.at(points.shadowStart[i]);
            strength[i] = lightGain * light.diffuse.mean() * incoming.strength *
                          std::max(0.0F, points.normal[i].dot(incoming.towardsLight));
            toLight.set(i, points.shadowStart[i], incoming.towardsLight, 0, incoming.distance);
        }
        PerRay<bool> blocked{};
        if (shadowCaster_ && light.castsShadows)
            shadowCaster_->findBlocked(toLight, blocked);
        for (size_t i = 0; i < rays.count; ++i) {
            all[i] += strength[i];
            lost[i] += blocked[i] ? strength[i] : 0;
        }
    }
    for (size_t i = 0; i < rays.count; ++i) {
        if (catches(i) || (hits.instance[i] == noInstance && rays.far[i] > 0)) {
            shaded.colour[i] = backdrop_->towards(rays.directionOf(i)) * (1 - lost[i] / all[i]);
            shaded.region[i] = withFeature(noInstance, static_cast<uint32_t>(lost[i] / all[i] * 8));
        }
    }
}

void Shader::addContactShadows(const RayBatch& rays, const HitBatch& hits, const Points& points,
                               ShadedBatch& shaded) const {
    PerRay<bool> wanted;
    for (size_t i = 0; i < rays.count; ++i) {
        const Instance* instance =
            hits.instance[i] == noInstance ? nullptr : &scene_.instances()[hits.instance[i]];
        wanted[i] = instance && (points.material[i] || instance->showsBackdrop);
    }
    PerRay<float> light;
    contact_->find(rays.count, wanted, points.shadowStart, points.normal, light);
    for (size_t i = 0; i < rays.count; ++i)
        shaded.colour[i] *= light[i];
}

void Shader::addFog(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const {
    const Fog& fog = scene_.world().environment.fog;
    for (size_t i = 0; i < rays.count; ++i)
        if (rays.far[i] > 0)
            shaded.colour[i] =
                fog.colour + (shaded.colour[i] - fog.colour) *
                                 fog.clearnessOver(hits.distance[i] * rays.directionOf(i).norm());
}

// Beer and Lambert's law, over the part of each ray that lies below the surface.
void Shader::addWater(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const {
    const Water& water = *scene_.world().environment.water;
    for (size_t i = 0; i < rays.count; ++i) {
        const Vec3f direction = rays.directionOf(i);
        const float end = hits.instance[i] == noInstance ? 1e9F : hits.distance[i];
        const float depth = static_cast<float>(water.surface) - rays.originOf(i).z();
        float wet = depth > 0 ? end : 0;
        if (depth * direction.z() > 0) {
            const float toSurface = std::min(depth / direction.z(), end);
            wet = depth > 0 ? toSurface : end - toSurface;
        }
        if (rays.far[i] > 0)
            shaded.colour[i] = water.backscatter + (shaded.colour[i] - water.backscatter) *
                                                       (water.attenuation * (-wet * direction.norm())).exp();
    }
}

void Shader::shadeLayer(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const {
    Points points;
    findSurfaces(rays, hits, points, shaded);
    findColours(rays.count, points, shaded);
    for (const Light& light : scene_.lights())
        addLight(light, rays, points, shaded);
    if (backdrop_)
        addBackdrop(rays, hits, points, shaded);
    if (contact_)
        addContactShadows(rays, hits, points, shaded);
    for (const PlacedProjector& projector : scene_.projectors())
        if (look_.projectors && (projector.visibilityFlags & visibilityMask_) != 0)
            addProjection(projector, rays, points, shaded);
    if (look_.water && scene_.world().environment.water)
        addWater(rays, hits, shaded);
    if (look_.fog && scene_.world().environment.fog.type != Fog::Type::None)
        addFog(rays, hits, shaded);
}

float Shader::clearness(uint32_t instance) const {
    return instance == noInstance ? 0 : 1 - scene_.instances()[instance].material.opacity;
}

void Shader::shade(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const {
    shadeLayer(rays, hits, shaded);
    if (!anyClear_)
        return;
    // Carry on through see-through surfaces. `share` is how much of each ray's colour is still to come.
    RayBatch onward = rays;
    HitBatch layerHits = hits;
    PerRay<float> share;
    for (size_t i = 0; i < rays.count; ++i) {
        share[i] = clearness(hits.instance[i]);
        shaded.colour[i] *= 1 - share[i];
    }
    const auto anyLeft = [&] {
        return std::any_of(share.begin(), share.begin() + rays.count, [](float s) { return s > 0; });
    };
    for (int layer = 1; layer <= maxClearLayers && anyLeft(); ++layer) {
        for (size_t i = 0; i < rays.count; ++i) {
            if (share[i] > 0)
                onward.near[i] = layerHits.distance[i] + clearanceAt(rays.originOf(i), layerHits.distance[i]);
            else
                onward.skip(i);
        }
        caster_.intersect(onward, layerHits);
        ShadedBatch behind;
        shadeLayer(onward, layerHits, behind);
        for (size_t i = 0; i < rays.count; ++i) {
            if (share[i] <= 0)
                continue;
            const float clear = layer < maxClearLayers ? clearness(layerHits.instance[i]) : 0;
            shaded.colour[i] += behind.colour[i] * (share[i] * (1 - clear));
            shaded.region[i] = withFeature(shaded.region[i], behind.region[i]);
            share[i] *= clear;
        }
    }
}

} // namespace rigsight
