#include "core/render/frame_renderer.h"

#include "core/render/passes/colour_pass.h"
#include "core/render/scene.h"

namespace rigsight {

FrameRenderer::Passes& FrameRenderer::passesOf(const View& view) {
    if (const auto known = std::ranges::find(passes_, view, &Passes::view); known != passes_.end())
        return *known;
    // A robot with dozens of cameras must not hold every buffer at once.
    constexpr size_t keptPixels = size_t{8} << 20U;
    size_t pixels = 0;
    passes_.remove_if([&](const Passes& passes) {
        return (pixels += static_cast<size_t>(passes.view.lens->width()) * passes.view.lens->height()) >
               keptPixels;
    });
    return passes_.emplace_front(Passes{view});
}

std::shared_ptr<const HitBuffer> FrameRenderer::hits(const View& view) {
    Passes& passes = passesOf(view);
    if (!passes.hits) {
        passes.hits = std::make_shared<const HitBuffer>(traceView(scene_, view));
        ++traced_;
    }
    return passes.hits;
}

std::shared_ptr<const HitBuffer> FrameRenderer::labelledHits(const View& view) {
    Passes& passes = passesOf(view);
    if (!passes.labelled)
        passes.labelled = std::ranges::any_of(scene_.instances(), &Instance::isPaint)
                              ? std::make_shared<const HitBuffer>(withPaint(scene_, view, *hits(view)))
                              : hits(view);
    return passes.labelled;
}

std::shared_ptr<const Image<Rgb8>> FrameRenderer::colour(const View& view, const ShadingOptions& shading) {
    Passes& passes = passesOf(view);
    for (const auto& [known, image] : passes.images)
        if (known == shading)
            return image;
    Image<Rgb8> image;
    if (passes.hits) {
        image = renderColour(scene_, view, *passes.hits, shading);
    } else {
        HitBuffer traced;
        image = traceAndRenderColour(scene_, view, traced, shading);
        passes.hits = std::make_shared<const HitBuffer>(std::move(traced));
        ++traced_;
    }
    return passes.images.emplace_back(shading, std::make_shared<const Image<Rgb8>>(std::move(image))).second;
}

} // namespace rigsight
