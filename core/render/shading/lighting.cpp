#include "core/render/shading/lighting.h"

#include "core/render/scene.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/shading/lighting.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

/// The sRGB curve as a polynomial, fitted to within 0.04% of it: a table would cost a gather.
HWY_INLINE Floats lightOfLevel(Ints level) {
    const Floats c = hn::ConvertTo(Tag(), hn::And(level, allInts(255))) * all(1 / 255.0F);
    Floats curve = all(0.11366549F);
    for (const float term : {-0.36265277F, 0.70576110F, 0.50891229F, 0.03376869F, 0.00088859F})
        curve = hn::MulAdd(curve, c, all(term));
    return hn::IfThenElse(hn::Le(c, all(0.04045F)), c * all(1 / 12.92F), curve);
}

/// The two texels around each coordinate, which lies in 0 to 1, and the share of the second.
struct Between {
    Ints first, second;
    Floats share;
};

HWY_INLINE Between between(Floats coordinate, int side, bool repeats) {
    const Floats at = hn::MulSub(coordinate, all(static_cast<float>(side)), all(0.5F));
    const Floats below = hn::Floor(at);
    const Ints first = hn::ConvertTo(IntTag(), below);
    const Ints second = first + allInts(1);
    return {hn::IfThenElse(hn::Lt(first, allInts(0)), allInts(repeats ? side - 1 : 0), first),
            hn::IfThenElse(hn::Lt(second, allInts(side)), second, allInts(repeats ? 0 : side - 1)),
            at - below};
}

/// Returns the texels at two columns of each lane's row.
HWY_INLINE std::pair<Ints, Ints> texelsIn(const Image<Texture::Texel>& image, const Between& x, Ints row,
                                          [[maybe_unused]] bool areAdjacent) {
    const auto* texels = reinterpret_cast<const int32_t*>(image.data());
    const Ints start = row * allInts(image.width());
#if HWY_TARGET != HWY_SCALAR
    // A gather costs as much for each pair of texels as for each single one.
    if (areAdjacent) {
        const hn::Repartition<int64_t, IntTag> wide;
        const hn::Half<IntTag> half;
        const auto pairsAt = [&](auto indices) HWY_ATTR {
            return hn::BitCast(IntTag(), hn::GatherOffset(wide, reinterpret_cast<const int64_t*>(texels),
                                                          hn::ShiftLeft<2>(hn::PromoteTo(wide, indices))));
        };
        const Ints low = pairsAt(hn::LowerHalf(half, start + x.first));
        const Ints high = pairsAt(hn::UpperHalf(half, start + x.first));
        return {hn::ConcatEven(IntTag(), high, low), hn::ConcatOdd(IntTag(), high, low)};
    }
#endif
    return {hn::GatherIndex(IntTag(), texels, start + x.first),
            hn::GatherIndex(IntTag(), texels, start + x.second)};
}

HWY_INLINE Vectors lightInImage(const Image<Texture::Texel>& image, Floats u, Floats v, bool repeats) {
    const Between x = between(u, image.width(), repeats);
    const Between y = between(v, image.height(), repeats);
    const bool areAdjacent = hn::AllTrue(IntTag(), hn::Eq(x.first + allInts(1), x.second));
    const auto lightOf = [](Ints texel) HWY_ATTR {
        return Vectors{lightOfLevel(texel), lightOfLevel(hn::ShiftRight<8>(texel)),
                       lightOfLevel(hn::ShiftRight<16>(texel))};
    };
    const auto lightOfRow = [&](const std::pair<Ints, Ints>& texels) HWY_ATTR {
        const Vectors left = lightOf(texels.first);
        return left + (lightOf(texels.second) - left) * x.share;
    };
    const auto upper = texelsIn(image, x, y.first, areAdjacent);
    const auto lower = texelsIn(image, x, y.second, areAdjacent);
    const Vectors top = lightOfRow(upper);
    return top + (lightOfRow(lower) - top) * y.share;
}

/// Wraps or clamps any coordinate, including NaN, into the range 0 to 1.
HWY_INLINE Floats withinImage(Floats coordinate, bool repeats) {
    const Floats sound = hn::IfThenElseZero(hn::Lt(hn::Abs(coordinate), all(1e6F)), coordinate);
    return repeats ? sound - hn::Floor(sound) : hn::Clamp(sound, all(0), all(1));
}

/// Returns the mip level, which is fractional only over the middle third of the range between two levels.
HWY_INLINE Floats levelFor(Floats texels, size_t levels) {
    // A float's bits are close to its base-2 logarithm, and half of that is the level.
    const Ints bits = hn::BitCast(IntTag(), hn::IfThenElse(hn::Gt(texels, all(1)), texels, all(1)));
    const Floats level = hn::ConvertTo(Tag(), bits - allInts(std::bit_cast<int32_t>(1.0F))) * all(0x1p-24F);
    const Floats whole = hn::Floor(level);
    return hn::Min(whole + hn::Clamp(hn::MulSub(level - whole, all(3), all(1)), all(0), all(1)),
                   all(static_cast<float>(levels - 1)));
}

/// Asks the cache for the two rows of texels around a point, which lies in 0 to 1.
HWY_INLINE void prefetchAround(const Image<Texture::Texel>& image, float u, float v) {
    const Texture::Texel* below = &image.at(static_cast<int>(u * static_cast<float>(image.width() - 1)),
                                            static_cast<int>(v * static_cast<float>(image.height() - 1)));
    __builtin_prefetch(below);
    __builtin_prefetch(std::min(below + image.width(), &image[image.size() - 1]));
}

void multiplyLanes(const Texture& texture, RayRun run, const PerRay<float>& allU, const PerRay<float>& allV,
                   const PerRay<float>& area, VectorPerRay& colour) {
    const std::span<const Image<Texture::Texel>> levels = texture.levels();
    // A pass of its own lets the waits for memory overlap.
    alignas(64) std::array<PerRay<float>, 3> places;
    forLanes(run, [&](size_t i, Mask /*inRun*/) HWY_ATTR {
        store({withinImage(load(allU[i]), texture.repeats()), withinImage(load(allV[i]), texture.repeats()),
               levelFor(load(area[i]) * all(static_cast<float>(levels[0].size())), levels.size())},
              places, i);
        for (size_t ray = i; ray < i + lanes; ray += 5) // a diagonal of the block of pixels
            prefetchAround(levels[static_cast<int>(places[2][ray])], places[0][ray], places[1][ray]);
    });
    forLanes(run, [&](size_t i, Mask inRun) HWY_ATTR {
        const auto [u, v, level] = load(places, i);
        Range range;
        range.take(level, inRun);
        Vectors light = all(Vec3f(0, 0, 0));
        const float coarsest = mostOf(range.high);
        for (auto each = static_cast<int>(leastOf(range.low)); static_cast<float>(each - 1) < coarsest;
             ++each) {
            const Floats share = hn::Max(all(1) - hn::Abs(level - all(static_cast<float>(each))), all(0));
            light = light + lightInImage(levels[each], u, v, texture.repeats()) * share;
        }
        storeWhere(inRun, load(colour, i) * light, colour, i);
    });
}

HWY_INLINE Ints withFeatures(Ints region, Ints feature) {
    return hn::Xor(region, feature) * allInts(static_cast<int32_t>(featureFactor)) + allInts(1);
}

/// Quantises a normal to one of a few dozen directions. The odd offset keeps the axes away from the
/// boundaries.
HWY_INLINE Ints coarseDirection(const Vectors& normal) {
    const auto step = [](Floats component)
                          HWY_ATTR { return hn::Floor(hn::MulAdd(component, all(1.7F), all(2.5F))); };
    return hn::ConvertTo(IntTag(),
                         dot({step(normal.x), step(normal.y), step(normal.z)}, all(Vec3f(1, 5, 25))));
}

void paintLanes(const Instance& instance, uint32_t number, RayRun run, const RayBatch& rays,
                const HitBatch& hits, const Colour& ambient, float pixelAngleSquared, bool vertexColours,
                ShadingPoints& points, ShadedBatch& shaded) {
    const Material& material = instance.material;
    SurfaceBatch& surfaces = points.surfaces;
    const Ints region = allInts(static_cast<int32_t>(withFeature(number, 0)));
    alignas(64) PerRay<float> uvArea; // the pixel's footprint in the texture
    forLanes(run, [&](size_t i, Mask inRun) HWY_ATTR {
        const Vectors normal = load(surfaces.normal, i);
        const Vectors position = load(surfaces.position, i);
        const Floats distance = load(hits.distance[i]);
        const Floats farthest =
            hn::Max(hn::Abs(position.x), hn::Max(hn::Abs(position.y), hn::Abs(position.z)));
        const Floats clearance =
            (distance + all(1)) * all(clearancePerDistance) + farthest * all(clearancePerCoordinate);
        storeWhere(inRun, load(surfaces.shadowStart, i) + normal * clearance, surfaces.shadowStart, i);
        storeWhere(inRun, withFeatures(region, coarseDirection(normal)), shaded.region[i]);
        storeWhere(inRun, all(Vec3f(material.diffuse)), points.albedo, i);
        storeWhere(inRun, all(Vec3f(material.emissive)), shaded.colour, i);
        if (instance.albedo || instance.glow) {
            const Floats facing = hn::Max(hn::Abs(dot(normal, load(rays.direction, i))), all(0.01F));
            store(all(pixelAngleSquared) * distance * distance / facing * load(surfaces.uvPerArea[i]),
                  uvArea[i]);
        }
    });
    for (size_t i = run.begin; vertexColours && instance.hasVertexColours && i < run.end; ++i)
        setVector(points.albedo, i, diffuseAt(instance, hits.barycentricHitOf(i)));
    if (instance.albedo || instance.glow)
        wrapUvs(instance, run, surfaces);
    if (instance.albedo)
        multiplyByTexture(*instance.albedo, run, surfaces.u, surfaces.v, uvArea, points.albedo);
    if (instance.glow)
        multiplyByTexture(*instance.glow, run, surfaces.u, surfaces.v, uvArea, shaded.colour);
    const Vectors share = all(material.lit ? Vec3f(ambient) : Vec3f::Ones());
    const Vectors own = all(material.lit ? Vec3f(material.ambient) : Vec3f::Zero());
    forLanes(run, [&](size_t i, Mask inRun) HWY_ATTR {
        storeWhere(inRun, load(shaded.colour, i) + (load(points.albedo, i) + own) * share, shaded.colour, i);
    });
}

/// Returns a spot light's falloff. `inward` is 0 at the outer cone and 1 at the inner cone.
HWY_INLINE Floats spotShare(Floats inward, float falloff) {
    const Mask inCone = hn::Gt(inward, all(0));
    Packet<float> share;
    store(hn::IfThenElseZero(inCone, hn::Min(inward, all(1))), share[0]);
    if (falloff != 1)
        for (unsigned bits = bitsOf(hn::And(inCone, hn::Lt(inward, all(1)))); bits != 0; bits &= bits - 1)
            share[std::countr_zero(bits)] = std::pow(share[std::countr_zero(bits)], falloff);
    return load(share[0]);
}

void sampleLightLanes(const Light& light, const SurfaceBatch& surfaces, const PerRay<float>& wanted,
                      size_t count, LightSamples& lightSamples) {
    const Vectors position = all(Vec3f(light.parentFromLight.translation().cast<float>()));
    const Vectors backwards =
        all(Vec3f(-(light.parentFromLight.linear() * light.direction).normalized().cast<float>()));
    const bool spot = light.type == Light::Type::Spot;
    const float cosOuter = spot ? std::cos(light.outerAngle / 2) : 0;
    const float perCosine = spot ? 1 / std::max(std::cos(light.innerAngle / 2) - cosOuter, 1e-6F) : 0;
    lightSamples.toLight.count = count;
    forLanes({0, count}, [&](size_t i, Mask inRun) HWY_ATTR {
        const Vectors start = load(surfaces.shadowStart, i);
        Vectors towards = backwards;
        Floats distance = all(infinity);
        Floats strength = all(lightGain);
        if (light.type != Light::Type::Directional) {
            distance = hn::Max(lengthOf(position - start), all(1e-6F));
            towards = (position - start) * (all(1) / distance);
            const Floats fading = hn::MulAdd(
                distance, hn::MulAdd(distance, all(light.quadratic), all(light.linear)), all(light.constant));
            strength = hn::IfThenZeroElse(hn::Gt(distance, all(light.range)),
                                          strength / hn::Max(fading, all(1e-3F)));
        }
        if (spot)
            strength *= spotShare((dot(towards, backwards) - all(cosOuter)) * all(perCosine), light.falloff);
        strength *= dot(load(surfaces.normal, i), towards);
        const Mask reached =
            hn::And(hn::And(inRun, hn::Gt(load(wanted[i]), all(0))), hn::Gt(strength, all(0)));
        store(hn::IfThenElseZero(reached, strength), lightSamples.strength[i]);
        store(choose(reached, start, position), lightSamples.toLight.origin, i);
        store(choose(reached, towards, all(Vec3f(0, 0, 1))), lightSamples.toLight.direction, i);
        store(all(0), lightSamples.toLight.near[i]);
        store(hn::IfThenElse(reached, distance, all(-1)), lightSamples.toLight.far[i]);
    });
}

void diffuseLanes(const Colour& diffuse, const PerRay<bool>& blocked, const ShadingPoints& points,
                  LightSamples& lightSamples, ShadedBatch& shaded) {
    forLanes({0, lightSamples.toLight.count}, [&](size_t i, Mask) HWY_ATTR {
        const Ints shadowed = hn::PromoteTo(
            IntTag(), hn::LoadU(hn::Rebind<uint8_t, Tag>(), reinterpret_cast<const uint8_t*>(&blocked[i])));
        const Floats strength = hn::IfThenElseZero(hn::RebindMask(Tag(), hn::Eq(shadowed, allInts(0))),
                                                   load(lightSamples.strength[i]));
        store(strength, lightSamples.strength[i]);
        store(withFeatures(loadInts(shaded.region[i]), shadowed), shaded.region[i]);
        storeWhere(hn::Gt(strength, all(0)),
                   load(shaded.colour, i) + load(points.albedo, i) * all(Vec3f(diffuse)) * strength,
                   shaded.colour, i);
    });
}

void highlightLanes(const Colour& specular, float roughness, RayRun run, const RayBatch& rays,
                    const SurfaceBatch& surfaces, const LightSamples& lightSamples, ShadedBatch& shaded) {
    const float alpha = std::max(roughness * roughness, 0.01F);
    forLanes(run, [&](size_t i, Mask inRun) HWY_ATTR {
        const Floats strength = load(lightSamples.strength[i]);
        const Vectors direction = load(rays.direction, i);
        const Vectors halfway =
            load(lightSamples.toLight.direction, i) - direction * (all(1) / lengthOf(direction));
        const Floats along = dot(load(surfaces.normal, i), halfway);
        const Floats cosSquared = along * along / (dot(halfway, halfway) + all(1e-12F));
        const Floats spread = hn::MulAdd(cosSquared, all(alpha * alpha - 1), all(1));
        const Floats highlight = strength * all(0.04F * alpha * alpha / 4) / (spread * spread);
        storeWhere(hn::And(inRun, hn::Gt(strength, all(0))),
                   load(shaded.colour, i) + all(Vec3f(specular)) * highlight, shaded.colour, i);
    });
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

// NOLINTBEGIN(modernize-avoid-c-arrays): Highway's dispatch tables
HWY_EXPORT(multiplyLanes);
HWY_EXPORT(paintLanes);
HWY_EXPORT(sampleLightLanes);
HWY_EXPORT(diffuseLanes);
HWY_EXPORT(highlightLanes);
// NOLINTEND(modernize-avoid-c-arrays)

void multiplyByTexture(const Texture& texture, RayRun run, const PerRay<float>& u, const PerRay<float>& v,
                       const PerRay<float>& area, VectorPerRay& colour) {
    HWY_DYNAMIC_DISPATCH(multiplyLanes)(texture, run, u, v, area, colour);
}

void shadeBaseColour(const Instance& instance, uint32_t number, RayRun run, const RayBatch& rays,
                     const HitBatch& hits, const Colour& ambient, float pixelAngleSquared, bool vertexColours,
                     ShadingPoints& points, ShadedBatch& shaded) {
    HWY_DYNAMIC_DISPATCH(paintLanes)(instance, number, run, rays, hits, ambient, pixelAngleSquared,
                                     vertexColours, points, shaded);
}

void sampleLight(const Light& light, const SurfaceBatch& surfaces, const PerRay<float>& wanted, size_t count,
                 LightSamples& lightSamples) {
    HWY_DYNAMIC_DISPATCH(sampleLightLanes)(light, surfaces, wanted, count, lightSamples);
}

void addDiffuse(const Colour& diffuse, const PerRay<bool>& blocked, const ShadingPoints& points,
                LightSamples& lightSamples, ShadedBatch& shaded) {
    HWY_DYNAMIC_DISPATCH(diffuseLanes)(diffuse, blocked, points, lightSamples, shaded);
}

void addHighlights(const Colour& specular, float roughness, RayRun run, const RayBatch& rays,
                   const SurfaceBatch& surfaces, const LightSamples& lightSamples, ShadedBatch& shaded) {
    HWY_DYNAMIC_DISPATCH(highlightLanes)(specular, roughness, run, rays, surfaces, lightSamples, shaded);
}

} // namespace rigsight
#endif
