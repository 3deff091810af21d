#pragma once

// The steps of shading that nearly every ray takes, in vectors.

#include "core/model/material.h"
#include "core/render/shading/surface.h"

namespace rigsight {

struct Light;

/// Light in Gazebo's scale: `diffuse * (ambient / π + lightGain * light * cos)`.
constexpr float lightGain = 0.8F;

struct ShadedBatch {
    alignas(64) VectorPerRay colour;
    /// Differs between two rays that an outline, a crease or a shadow's edge lies between.
    PerRay<uint32_t> region;

    Colour colourOf(size_t i) const { return vectorAt(colour, i); }
    void setColour(size_t i, const Colour& value) { setVector(colour, i, value); }
};

constexpr uint32_t featureFactor = 0x9E3779B1U;
inline uint32_t withFeature(uint32_t region, uint32_t feature) {
    return (region ^ feature) * featureFactor + 1;
}

/// How far to step off a surface: well above the rounding error of a float at that place.
constexpr float clearancePerDistance = 1e-5F;
constexpr float clearancePerCoordinate = 1e-6F;

struct ShadingPoints {
    SurfaceBatch surfaces;
    VectorPerRay albedo;
    PerRay<float> lit; ///< 1 where lights are to be added, and 0 elsewhere.
};

/// For a run that met instance `number`, and whose surfaces are found: steps the shadow rays' starts clear,
/// and gives each ray its albedo, its region and its colour before any light.
void paintRun(const Instance& instance, uint32_t number, Run run, const RayBatch& rays, const HitBatch& hits,
              const Colour& ambient, float pixelAngleSquared, bool vertexColours, ShadingPoints& points,
              ShadedBatch& shaded);

/// A light as it reaches each point, if nothing blocks it.
struct LightSamples {
    RayBatch toLight; ///< Of unit length, and skipped where the light adds nothing.
    PerRay<float> strength;
};

/// For the first `count` points, where `wanted` is 1. The light's parent is the scene frame.
void sampleLight(const Light& light, const SurfaceBatch& surfaces, const PerRay<float>& wanted, size_t count,
                 LightSamples& lightSamples);

/// Adds the diffuse light where it is not blocked, and takes its strength away where it is.
void addDiffuse(const Colour& diffuse, const PerRay<bool>& blocked, const ShadingPoints& points,
                LightSamples& lightSamples, ShadedBatch& shaded);

/// The GGX highlight of a surface that reflects 4% head on, as paint and plastic do.
void addHighlights(const Colour& specular, float roughness, Run run, const RayBatch& rays,
                   const SurfaceBatch& surfaces, const LightSamples& lightSamples, ShadedBatch& shaded);

} // namespace rigsight
