#include "core/render/shading/backdrop.h"

#include "core/render/assets/srgb.h"

namespace rigsight {

BackdropView::BackdropView(const Scene& scene, const View& view)
    : photo_(*scene.backdrop()),
      lens_(*view.lens),
      opticalFromWorld_(view.worldFromOptical.linear().transpose()) {
    // Do not use the view's height: a rolling shutter renders a few rows at a time.
    const Backdrop& backdrop = scene.world().environment.backdrop;
    const Vec2 size(photo_.image().width(), photo_.image().height());
    const double texelsAcross = backdrop.crop * std::min(size.x(), size.y() / backdrop.aspect);
    const Vec2 shown = Vec2(texelsAcross, texelsAcross * backdrop.aspect).cwiseQuotient(size);
    uvOnAxis_ = (Vec2::Ones() + backdrop.shift.cwiseProduct(Vec2::Ones() - shown)) / 2;
    uvPerPixel_ = Vec2(backdrop.mirrored ? -1 : 1, 1).cwiseQuotient(size) * texelsAcross / lens_.width();
}

Colour BackdropView::towards(const Vec3f& direction) const {
    const Vec2 axis(lens_.calibration().cx, lens_.calibration().cy);
    const Vec2 pixel = lens_.project(opticalFromWorld_ * direction.cast<double>()).value_or(axis);
    const Vec2f uv = (uvOnAxis_ + (pixel - axis).cwiseProduct(uvPerPixel_)).cast<float>();
    return SrgbTables::get().decodeTexel(
        photo_.sample(mirroredUv(uv, photo_), static_cast<float>(std::abs(uvPerPixel_.prod()))));
}

Vec2f mirroredUv(const Vec2f& uv, const Texture& texture) {
    const auto fold = [](float along, int texels) {
        const float edge = 0.5F / static_cast<float>(texels);
        return std::clamp(std::abs(along - 2 * std::floor(along / 2 + 0.5F)), edge, 1 - edge);
    };
    return {fold(uv.x(), texture.image().width()), fold(uv.y(), texture.image().height())};
}

} // namespace rigsight
