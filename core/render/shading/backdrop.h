#pragma once

#include "core/render/scene.h"
#include "core/render/view.h"

namespace rigsight {

/// A scene's backdrop as one view sees it: flat across the image, whatever the lens.
class BackdropView {
public:
    /// The scene must have one.
    BackdropView(const Scene& scene, const View& view);

    /// `direction` is that of one of the view's rays, in the world.
    Colour towards(const Vec3f& direction) const;

private:
    const Texture& photo_;
    const Lens& lens_;
    Eigen::Matrix3d opticalFromWorld_;
    Vec2 uvPerPixel_;
    Vec2 uvOnAxis_;
};

/// Where to sample an image that is repeated by mirroring, so that it has no seams.
Vec2f mirroredUv(const Vec2f& uv, const Texture& texture);

} // namespace rigsight
