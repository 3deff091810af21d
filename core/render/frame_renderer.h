#pragma once

// Caches the render passes of one scene, so that sensors with equal views share them.

#include "core/render/passes/hit_buffer.h"
#include "core/render/shading/shading_options.h"

#include <list>
#include <map>
#include <typeindex>

namespace rigsight {

/// Renders views of one scene, doing each pass once however many sensors ask for it.
class FrameRenderer {
public:
    explicit FrameRenderer(const Scene& scene) : scene_(scene) {}

    const Scene& scene() const { return scene_; }

    std::shared_ptr<const HitBuffer> hits(const View& view);
    /// Returns hits for label images, which also show paint such as road markings. Only `instance` may be
    /// read.
    std::shared_ptr<const HitBuffer> labelledHits(const View& view);
    std::shared_ptr<const Image<Rgb8>> colour(const View& view, const ShadingOptions& shading);

    /// Returns the result of `make`, which is called only for the first sensor with this view. One result is
    /// cached for each `Result` type.
    template <typename Result, typename Make>
    std::shared_ptr<const Result> once(const View& view, Make make) {
        if (const auto known = passesOf(view).others[typeid(Result)])
            return std::static_pointer_cast<const Result>(known);
        auto made = std::make_shared<const Result>(make());
        passesOf(view).others[typeid(Result)] = made;
        return made;
    }

    /// How many hit buffers have been traced.
    int traced() const { return traced_; }

private:
    struct Passes {
        View view;
        std::shared_ptr<const HitBuffer> hits;
        std::vector<std::pair<ShadingOptions, std::shared_ptr<const Image<Rgb8>>>> images;
        std::shared_ptr<const HitBuffer> labelled;
        std::map<std::type_index, std::shared_ptr<const void>> others;
    };

    Passes& passesOf(const View& view);

    const Scene& scene_;
    std::list<Passes> passes_; ///< The newest first.
    int traced_ = 0;
};

} // namespace rigsight
