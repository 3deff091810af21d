#include "core/render/texture.h"

#include "core/render/srgb.h"

#include <algorithm>
#include <bit>

namespace rigsight {
namespace {

using Texel = Texture::Texel;

/// A texel with 16 bits for each channel, so that one multiply scales all four.
using WideTexel = uint64_t;
constexpr WideTexel channelMask = 0x00FF00FF00FF00FF;

WideTexel widen(Texel texel) {
    return (texel | WideTexel{texel} << 24U) & channelMask;
}

Texel narrow(WideTexel wide) {
    return static_cast<Texel>(wide | wide >> 24U);
}

/// `weight` runs from 0, all of `a`, to 256.
WideTexel blend(WideTexel a, WideTexel b, uint32_t weight) {
    return (a * (256 - weight) + b * weight + 0x0080008000800080) >> 8U & channelMask;
}

/// `u` and `v` lie in 0 to 1.
WideTexel bilinear(const Image<Texel>& image, float u, float v) {
    // In 256ths of a texel, and one texel up so that nothing is negative.
    const auto x = static_cast<int>(u * static_cast<float>(image.width() * 256)) + 128;
    const auto y = static_cast<int>(v * static_cast<float>(image.height() * 256)) + 128;
    const int left = x < 256 ? image.width() - 1 : x / 256 - 1;
    const int right = left + 1 == image.width() ? 0 : left + 1;
    const int top = y < 256 ? image.height() - 1 : y / 256 - 1;
    const int bottom = top + 1 == image.height() ? 0 : top + 1;
    return blend(blend(widen(image.at(left, top)), widen(image.at(right, top)), x % 256),
                 blend(widen(image.at(left, bottom)), widen(image.at(right, bottom)), x % 256), y % 256);
}

/// The part after the decimal point, and 0 for anything too large to have one.
float wrapped(float coordinate) {
    if (!(std::abs(coordinate) < 1e6F))
        return 0;
    const float part = coordinate - static_cast<float>(static_cast<int>(coordinate));
    return part < 0 ? part + 1 : part;
}

/// Averaged in linear light, or fine patterns would darken with distance.
Image<Texel> halved(const Image<Texel>& image) {
    const SrgbTables& srgb = SrgbTables::get();
    Image<Texel> half(std::max(1, image.width() / 2), std::max(1, image.height() / 2));
    for (int y = 0; y < half.height(); ++y) {
        const int top = y * image.height() / half.height();
        const int bottom = std::min(top + 1, image.height() - 1);
        for (int x = 0; x < half.width(); ++x) {
            const int left = x * image.width() / half.width();
            const int right = std::min(left + 1, image.width() - 1);
            Eigen::Array4f sum = Eigen::Array4f::Zero();
            for (const Texel t :
                 {image.at(left, top), image.at(right, top), image.at(left, bottom), image.at(right, bottom)})
                sum += Eigen::Array4f(srgb.decode(t & 255U), srgb.decode(t >> 8U & 255U),
                                      srgb.decode(t >> 16U & 255U), static_cast<float>(t >> 24U));
            sum /= 4;
            half.at(x, y) = srgb.encode(sum[0]) | Texel{srgb.encode(sum[1])} << 8U |
                            Texel{srgb.encode(sum[2])} << 16U | static_cast<Texel>(sum[3]) << 24U;
        }
    }
    return half;
}

} // namespace

Texture::Texture(Image<Texel> image)
    : hasHoles_(std::ranges::any_of(image.pixels(), isHole) && !std::ranges::all_of(image.pixels(), isHole)) {
    levels_.push_back(std::move(image));
    while (levels_.back().size() > 1)
        levels_.push_back(halved(levels_.back()));
}

const Image<Texel>& Texture::levelWithin(int side) const {
    return *std::ranges::find_if(
        levels_, [&](const Image<Texel>& level) { return std::max(level.width(), level.height()) <= side; });
}

[[gnu::flatten]] Texture::Texel Texture::sample(const Vec2f& uv, float area) const {
    const float u = wrapped(uv.x());
    const float v = wrapped(uv.y());
    const float texels = area * static_cast<float>(image().size());
    if (!(texels > 1))
        return narrow(bilinear(image(), u, v));
    // A float's bits are close to its base-2 logarithm; half of that is the level, here in 256ths.
    const uint32_t level = (std::bit_cast<uint32_t>(texels) - std::bit_cast<uint32_t>(1.0F)) >> 16U;
    if (level / 256 + 1 >= levels_.size())
        return levels_.back()[0];
    // Two levels are mixed only over the middle third of the way between them, which saves most lookups.
    const int coarser = static_cast<int>(level % 256) * 3 - 256;
    const Image<Texel>* fine = &levels_[level / 256];
    if (coarser <= 0 || coarser >= 256)
        return narrow(bilinear(fine[coarser > 0 ? 1 : 0], u, v));
    return narrow(blend(bilinear(fine[0], u, v), bilinear(fine[1], u, v), coarser));
}

} // namespace rigsight
