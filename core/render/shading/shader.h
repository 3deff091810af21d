#pragma once

// The interface between the colour pass, which chooses the rays, and the fast integrator's shading of them.

#include "core/render/shading/lighting.h"
#include "core/render/shading/shading_options.h"

#include <memory>

namespace rigsight {

class Scene;
struct PixelBatch;
struct View;

/// Shades the rays of one view of one scene. It is called from several threads at once.
class Shader {
public:
    /// `scene` must outlive the shader.
    explicit Shader(const Scene& scene) : scene_(scene) {}
    virtual ~Shader() = default;

    const Scene& scene() const { return scene_; }

    /// Sets each ray's colour in linear light, where 1 is white. `pixels` are where the rays pass through the
    /// image, and `hits` are their nearest hits.
    virtual void shade(const PixelBatch& pixels, const RayBatch& rays, const HitBatch& hits,
                       ShadedBatch& shaded) const = 0;

private:
    const Scene& scene_;
};

std::unique_ptr<Shader> makeDirectLighting(const Scene& scene, const View& view,
                                           const ShadingOptions& options);

} // namespace rigsight
