#pragma once

#include "core/render/hit_buffer.h"
#include "core/render/look.h"

#include <list>

namespace rigsight {

/// Renders views of one scene, doing each pass once however many sensors ask for it.
class FrameRenderer {
public:
    explicit FrameRenderer(const Scene& scene) : scene_(scene) {}

    const Scene& scene() const { return scene_; }

    std::shared_ptr<const HitBuffer> hits(const View& view);
    /// For labels, which also see paint. Only its instances may be read.
    std::shared_ptr<const HitBuffer> labelledHits(const View& view);
    std::shared_ptr<const Image<Rgb8>> colour(const View& view, const Look& look);

    /// How many hit buffers have been traced.
    int traced() const { return traced_; }

private:
    struct Passes {
        View view;
        std::shared_ptr<const HitBuffer> hits;
        std::vector<std::pair<Look, std::shared_ptr<const Image<Rgb8>>>> pictures;
        std::shared_ptr<const HitBuffer> labelled;
    };

    Passes& passesOf(const View& view);

    const Scene& scene_;
    std::list<Passes> passes_; ///< The newest first.
    int traced_ = 0;
};

} // namespace rigsight
