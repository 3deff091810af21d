#pragma once

// Sampling of the backdrop photo that is shown behind a scene.

#include "core/render/scene.h"
#include "core/render/view.h"

namespace rigsight {

/// A scene's backdrop as one view sees it: flat across the image, whatever the lens.
class BackdropView {
public:
    /// Requires that `scene.backdrop()` is not null.
    BackdropView(const Scene& scene, const View& view);

    /// Returns the backdrop's linear colour along one of the view's rays. `direction` is in the world frame.
    Colour towards(const Vec3f& direction) const;

private:
    const Texture& photo_;
    const Lens& lens_;
    Eigen::Matrix3d opticalFromWorld_;
    Vec2 uvPerPixel_;
    Vec2 uvOnAxis_;
};

/// Returns texture coordinates for mirrored repetition, which tiles an image without seams.
Vec2f mirroredUv(const Vec2f& uv, const Texture& texture);

} // namespace rigsight
