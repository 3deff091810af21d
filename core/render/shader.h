#pragma once

#include "core/render/backdrop.h"
#include "core/render/contact_shadows.h"
#include "core/render/lighting.h"
#include "core/render/look.h"
#include "core/render/scene.h"
#include "core/render/view.h"
#include "core/world/world.h"

namespace rigsight {

/// The colour of the background, or of the sky, in a direction of the world.
Colour backgroundTowards(const Environment& environment, const Vec3f& direction);

/// Works out the linear light that comes back along a view's rays.
class Shader {
public:
    Shader(const Scene& scene, const View& view, const Look& look);

    const Scene& scene() const { return scene_; }
    void shade(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const;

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
    /// The share of the light from behind that passes through what ray `i` met.
    float clearness(const RayBatch& rays, const HitBatch& hits, size_t i) const;

    const Scene& scene_;
    const RayCaster& caster_;
    Look look_;
    uint32_t visibilityMask_;
    std::vector<Light> lights_; ///< In the scene frame.
    const RayCaster* shadowCaster_ = nullptr;
    std::optional<BackdropView> backdrop_;
    std::optional<ContactShadows> contact_;
    float pixelAngleSquared_;
    bool anyClear_, anyShine_;
};

} // namespace rigsight
