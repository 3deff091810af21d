#pragma once

// The interface of integrators, which compute the light that arrives along a camera's rays.

#include "core/render/shading/lighting.h"
#include "core/render/shading/shading_options.h"

#include <memory>

namespace rigsight {

class Scene;
struct View;

/// Shades the rays of one view of one scene. It is called from several threads at once.
/// To add an integrator, derive from this class and list it in `integrator.cpp`.
class Integrator {
public:
    /// `scene` must outlive the integrator.
    explicit Integrator(const Scene& scene) : scene_(scene) {}
    virtual ~Integrator() = default;

    const Scene& scene() const { return scene_; }
    /// Sets each ray's colour in linear light, where 1 is white. `hits` are the rays' nearest hits.
    virtual void shade(const RayBatch& rays, const HitBatch& hits, ShadedBatch& shaded) const = 0;

private:
    const Scene& scene_;
};

/// The integrator that `options.integrator` names. Throws Failure for an unknown name.
std::unique_ptr<Integrator> makeIntegrator(const Scene& scene, const View& view,
                                           const ShadingOptions& options);

} // namespace rigsight
