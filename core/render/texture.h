#pragma once

#include "core/base/geometry.h"
#include "core/base/image.h"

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

    const Image<Texel>& image() const { return levels_.front(); }
    /// From the image itself down to one texel.
    std::span<const Image<Texel>> levels() const { return levels_; }
    bool repeats() const { return repeats_; }
    /// The largest level with no side above `side`.
    const Image<Texel>& levelWithin(int side) const;

    /// For a picture of quantities: its levels, mixed in proportion.
    Texel levelsAt(const Vec2f& uv) const;
    /// The average light around `uv` over a patch of `area`, where the whole image has area 1.
    Texel sample(const Vec2f& uv, float area) const;

    /// Whether some texels, but not all, are more than half clear.
    bool hasHoles() const { return hasHoles_; }
    static bool isHole(Texel texel) { return texel >> 24U < 128; }

private:
    std::vector<Image<Texel>> levels_;
    bool hasHoles_;
    bool repeats_;
};

} // namespace rigsight
