#pragma once

// The default integrator, which imitates Gazebo's shading.

#include "core/render/scene.h"
#include "core/render/shading/backdrop.h"
#include "core/render/shading/contact_shadows.h"
#include "core/render/shading/integrator.h"
#include "core/render/shading/lighting.h"
#include "core/render/shading/shading_options.h"
#include "core/render/view.h"

namespace rigsight {

/// Returns the linear colour of the background or the sky along a direction in the world frame.
Colour backgroundTowards(const Environment& environment, const Vec3f& direction);

/// Shades as Gazebo does: ambient and direct light with hard shadows, and no indirect light.
class DirectLighting final : public Integrator {
public:
    DirectLighting(const Scene& scene, const View& view, const ShadingOptions& shading);

    void shade(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const override;

private:
    void shadeLayer(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const;
    void shadeRuns(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const;
    void paint(Run run, uint32_t number, const RayBatch& rays, const HitBatch& hits, ShadingPoints& points,
               ShadedBatch& shaded) const;
    void addLight(const Light& light, const RayBatch& rays, const HitBatch& hits, const ShadingPoints& points,
                  ShadedBatch& shaded) const;
    void addProjection(const PlacedProjector& projector, const RayBatch& rays, const ShadingPoints& points,
                       ShadedBatch& shaded) const;
    void addBackdrop(const RayBatch& rays, const HitBatch& hits, const ShadingPoints& points,
                     ShadedBatch& shaded) const;
    void addContactShadows(const RayBatch& rays, const HitBatch& hits, const ShadingPoints& points,
                           ShadedBatch& shaded) const;
    void addFog(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const;
    void addWater(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const;
    /// Returns the transmittance, from 0 to 1, of the surface that ray `i` hit; 0 for a miss.
    float clearness(const RayBatch& rays, const HitBatch& hits, size_t i) const;

    const RayCaster& caster_;
    ShadingOptions shading_;
    uint32_t visibilityMask_;
    std::vector<Light> lights_; ///< In the scene frame.
    const RayCaster* shadowCaster_ = nullptr;
    std::optional<BackdropView> backdrop_;
    std::optional<ContactShadows> contact_;
    float pixelAngleSquared_;
    bool anyClear_, anyShine_;
};

} // namespace rigsight
