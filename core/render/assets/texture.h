#pragma once

#include "core/base/geometry.h"
#include "core/base/image.h"

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace rigsight {

/// An image with its mip-map levels.
class Texture {
public:
    /// Red in the low byte, then green, blue and alpha, as the image file encodes them.
    using Texel = uint32_t;

    /// Unless it `repeats`, the texels at one edge are never mixed with those at the other.
    explicit Texture(Image<Texel> image, bool repeats = true);

    /// Stands for a texture that does not repeat and has no clear texels, which `load` gives when it is first
    /// sampled.
    explicit Texture(std::function<std::shared_ptr<const Texture>()> load);

    const Image<Texel>& image() const { return levels().front(); }
    /// From the image itself down to one texel.
    std::span<const Image<Texel>> levels() const { return deferred_ ? deferred_->loaded().levels_ : levels_; }
    bool isDeferred() const { return deferred_ != nullptr; }
    /// The same texture, as a deferred one that has loaded nothing yet. It must be deferred.
    Texture unloaded() const { return Texture(deferred_->load); }
    bool repeats() const { return repeats_; }
    /// The largest level with no side above `side`.
    const Image<Texel>& levelWithin(int side) const;

    /// For an image of quantities: its levels, mixed in proportion.
    Texel levelsAt(const Vec2f& uv) const;
    /// The average light around `uv` over a patch of `area`, where the whole image has area 1.
    Texel sample(const Vec2f& uv, float area) const;

    /// From 0, clear, to 1.
    static float alphaOf(Texel texel) { return static_cast<float>(texel >> 24U) / 255; }
    /// The lowest and the highest alpha of its texels.
    std::pair<float, float> alphaRange() const { return alphaRange_; }

private:
    struct Deferred {
        std::function<std::shared_ptr<const Texture>()> load;
        std::once_flag once;
        std::shared_ptr<const Texture> texture;

        const Texture& loaded();
    };

    std::vector<Image<Texel>> levels_;
    std::unique_ptr<Deferred> deferred_;
    std::pair<float, float> alphaRange_{1, 1};
    bool repeats_;
};

} // namespace rigsight
