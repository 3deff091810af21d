#pragma once

// The part of the fast integrator that shades metals and materials with maps. Other surfaces never reach it.

#include "core/render/shading/lighting.h"

namespace rigsight {

/// Whether the instance needs these terms.
bool hasPbrTerms(const Instance& instance);

class PbrTerms {
public:
    /// Call it after `shadeBaseColour`. It tilts the normals, adds baked light, and takes the diffuse and
    /// ambient terms from metals, as Gazebo does. `origin` is the scene's.
    void prepare(const Instance& instance, const Vec3& origin, RayRun run, const RayBatch& rays,
                 const HitBatch& hits, const Colour& ambient, float pixelAngleSquared, ShadingPoints& points,
                 ShadedBatch& shaded);
    /// Adds a light's GGX highlight.
    void addHighlights(const Light& light, RayRun run, const RayBatch& rays, const SurfaceBatch& surfaces,
                       const LightSamples& lightSamples, ShadedBatch& shaded) const;

private:
    VectorPerRay metalReflectance_;
    PerRay<float> dielectricReflectance_, alpha_;
};

} // namespace rigsight
