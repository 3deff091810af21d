#pragma once

// The SIMD shading steps that nearly every ray takes: textures, base colour, light sampling, diffuse and
// specular terms.

#include "core/model/material.h"
#include "core/render/shading/surface.h"

namespace rigsight {

struct Light;
class Texture;

/// The factor that matches Gazebo's brightness in `diffuse * (ambient / π + lightGain * light * cos)`.
constexpr float lightGain = 0.8F;

struct ShadedBatch {
    alignas(64) VectorPerRay colour;
    /// A hash for anti-aliasing. It differs between two rays that are separated by an outline, a crease or a
    /// shadow's edge.
    PerRay<uint32_t> region;

    Colour colourOf(size_t i) const { return vectorAt(colour, i); }
    void setColour(size_t i, const Colour& value) { setVector(colour, i, value); }
};

constexpr uint32_t featureFactor = 0x9E3779B1U;
inline uint32_t withFeature(uint32_t region, uint32_t feature) {
    return (region ^ feature) * featureFactor + 1;
}

/// The offset of secondary rays from a surface, relative to the hit's distance and to its largest coordinate.
/// It is well above the rounding error of a float there.
constexpr float clearancePerDistance = 1e-5F;
constexpr float clearancePerCoordinate = 1e-6F;

struct ShadingPoints {
    SurfaceBatch surfaces;
    VectorPerRay albedo;
    PerRay<float> lit; ///< 1 where lights are to be added, and 0 elsewhere.
};

/// Multiplies each colour of a run by the texture's linear colour at (u, v), filtered as in
/// `Texture::sample`.
void multiplyByTexture(const Texture& texture, RayRun run, const PerRay<float>& u, const PerRay<float>& v,
                       const PerRay<float>& area, VectorPerRay& colour);

/// Starts shading a run of rays that hit instance `number`; call `findSurfaces` first. Offsets the shadow ray
/// origins from the surface, and sets each ray's albedo, region, and ambient plus emissive colour.
void shadeBaseColour(const Instance& instance, uint32_t number, RayRun run, const RayBatch& rays,
                     const HitBatch& hits, const Colour& ambient, float pixelAngleSquared, bool vertexColours,
                     ShadingPoints& points, ShadedBatch& shaded);

/// One light's direction and strength at each shading point, before shadows.
struct LightSamples {
    RayBatch toLight; ///< Shadow rays with unit directions, skipped where the light adds nothing.
    PerRay<float> strength;
};

/// Samples the light at those of the first `count` points where `wanted` is 1. The light's `parentFromLight`
/// must be in the scene frame.
void sampleLight(const Light& light, const SurfaceBatch& surfaces, const PerRay<float>& wanted, size_t count,
                 LightSamples& lightSamples);

/// Adds the diffuse term where the light is not `blocked`, and zeroes `lightSamples.strength` where it is.
void addDiffuse(const Colour& diffuse, const PerRay<bool>& blocked, const ShadingPoints& points,
                LightSamples& lightSamples, ShadedBatch& shaded);

/// Adds the GGX specular term of a surface that reflects 4% at normal incidence, as paint and plastic do.
void addHighlights(const Colour& specular, float roughness, RayRun run, const RayBatch& rays,
                   const SurfaceBatch& surfaces, const LightSamples& lightSamples, ShadedBatch& shaded);

} // namespace rigsight
