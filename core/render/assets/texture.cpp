#include "core/render/assets/texture.h"

#include "core/render/assets/srgb.h"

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

/// Interpolates linearly: a `weight` of 0 gives `a`, and 256 gives `b`.
WideTexel blend(WideTexel a, WideTexel b, uint32_t weight) {
    return (a * (256 - weight) + b * weight + 0x0080008000800080) >> 8U & channelMask;
}

/// Returns non-zero if some colour channel differs by about 16 levels or more. Below that, interpolating sRGB
/// levels is as good as interpolating linear light.
WideTexel contrastOf(Texel a, Texel b) {
    // Each channel becomes 272 plus its difference, which for a small one lies from 256 to 287.
    return ((widen(a) + 0x0110011001100110 - widen(b)) ^ 0x0100010001000100) & 0x000003E003E003E0;
}

Eigen::Array4f lightOf(Texel texel, const SrgbTables& srgb) {
    return {srgb.decode(texel & 255U), srgb.decode(texel >> 8U & 255U), srgb.decode(texel >> 16U & 255U),
            static_cast<float>(texel >> 24U)};
}

[[gnu::always_inline]] inline Texel texelOf(const Eigen::Array4f& light, const SrgbTables& srgb) {
    return srgb.encode(light[0]) | Texel{srgb.encode(light[1])} << 8U | Texel{srgb.encode(light[2])} << 16U |
           static_cast<Texel>(std::min(light[3] + 0.01F, 255.0F)) << 24U;
}

/// The four texels around a point, row by row, and the point's position between them in 256ths.
struct Neighbours {
    std::array<Texel, 4> texels;
    uint32_t across, down;

    Texel mixedLevels() const {
        return narrow(blend(blend(widen(texels[0]), widen(texels[1]), across),
                            blend(widen(texels[2]), widen(texels[3]), across), down));
    }
    /// Interpolates in linear light. Interpolating sRGB levels would move an edge towards its bright side,
    /// and enlarge a marker's black square.
    Texel mixedLight() const {
        if ((contrastOf(texels[0], texels[1]) | contrastOf(texels[0], texels[2]) |
             contrastOf(texels[0], texels[3])) == 0)
            return mixedLevels();
        const SrgbTables& srgb = SrgbTables::get();
        const float right = static_cast<float>(across) / 256;
        const float low = static_cast<float>(down) / 256;
        return texelOf((lightOf(texels[0], srgb) * (1 - right) + lightOf(texels[1], srgb) * right) *
                               (1 - low) +
                           (lightOf(texels[2], srgb) * (1 - right) + lightOf(texels[3], srgb) * right) * low,
                       srgb);
    }
};

/// `u` and `v` lie in 0 to 1.
Neighbours neighboursOf(const Image<Texel>& image, float u, float v, bool repeats) {
    if (!repeats) {
        const float halfAcross = 0.5F / static_cast<float>(image.width());
        const float halfDown = 0.5F / static_cast<float>(image.height());
        u = std::min(1 - halfAcross, std::max(halfAcross, u)); // this argument order discards a NaN
        v = std::min(1 - halfDown, std::max(halfDown, v));
    }
    // Coordinates are in 256ths of a texel, offset by one texel so that they are never negative.
    const auto x = static_cast<int>(u * static_cast<float>(image.width() * 256)) + 128;
    const auto y = static_cast<int>(v * static_cast<float>(image.height() * 256)) + 128;
    const int left = x < 256 ? image.width() - 1 : x / 256 - 1;
    const int right = left + 1 == image.width() ? 0 : left + 1;
    const int top = y < 256 ? image.height() - 1 : y / 256 - 1;
    const int bottom = top + 1 == image.height() ? 0 : top + 1;
    return {{image.at(left, top), image.at(right, top), image.at(left, bottom), image.at(right, bottom)},
            static_cast<uint32_t>(x % 256),
            static_cast<uint32_t>(y % 256)};
}

/// Returns the fractional part, from 0 to 1; 0 for NaN and for values too large to have one.
float wrapped(float coordinate) {
    if (!(std::abs(coordinate) < 1e6F))
        return 0;
    const float part = coordinate - static_cast<float>(static_cast<int>(coordinate));
    return part < 0 ? part + 1 : part;
}

/// Returns the weights of the three texels from `2 * index` in texel `index` of the next mip level. An odd
/// side needs all three, or edges would shift.
std::array<float, 3> sharesOf(int index, int side) {
    const int half = side / 2;
    const auto share = [side](int part) { return static_cast<float>(part) / static_cast<float>(side); };
    if (side == 1)
        return {1, 0, 0};
    return side % 2 == 0 ? std::array{0.5F, 0.5F, 0.0F}
                         : std::array{share(half - index), share(half), share(index + 1)};
}

[[gnu::always_inline]] inline Texel meanOf(const std::array<Texel, 4>& texels, const SrgbTables& srgb) {
    const auto& [a, b, c, d] = texels;
    if (a == b && a == c && a == d)
        return a; // most of a drawing is flat
    const auto stepsPerSum = static_cast<float>(SrgbTables::stepOf(1)) / 4;
    Texel mean = ((a >> 24U) + (b >> 24U) + (c >> 24U) + (d >> 24U)) / 4 << 24U;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const auto light = [&](Texel texel) { return srgb.decode(texel >> shift & 255U); };
        mean |=
            Texel{srgb.levelAt(static_cast<int>((light(a) + light(b) + light(c) + light(d)) * stepsPerSum))}
            << shift;
    }
    return mean;
}

/// Returns the next mip level. It is averaged in linear light, or fine patterns would darken with distance.
Image<Texel> halved(const Image<Texel>& image) {
    const SrgbTables& srgb = SrgbTables::get();
    Image<Texel> half(std::max(1, image.width() / 2), std::max(1, image.height() / 2));
    const bool isEven = image.width() % 2 == 0 && image.height() % 2 == 0;
    for (int y = 0; y < half.height(); ++y) {
        const std::array<float, 3> down = sharesOf(y, image.height());
        for (int x = 0; x < half.width(); ++x) {
            if (isEven) {
                const Texel* top = &image.at(2 * x, 2 * y);
                half.at(x, y) = meanOf({top[0], top[1], top[image.width()], top[image.width() + 1]}, srgb);
                continue;
            }
            const std::array<float, 3> across = sharesOf(x, image.width());
            Eigen::Array4f sum = Eigen::Array4f::Zero();
            for (int row = 0; row < 3 && down[row] > 0; ++row)
                for (int column = 0; column < 3 && across[column] > 0; ++column)
                    sum +=
                        lightOf(image.at(2 * x + column, 2 * y + row), srgb) * (down[row] * across[column]);
            half.at(x, y) = texelOf(sum, srgb);
        }
    }
    return half;
}

} // namespace

Texture::Texture(Image<Texel> image, bool repeats) : repeats_(repeats) {
    uint8_t clearest = 255;
    uint8_t mostSolid = 0;
    for (const Texel texel : image.pixels()) {
        clearest = std::min(clearest, static_cast<uint8_t>(texel >> 24U));
        mostSolid = std::max(mostSolid, static_cast<uint8_t>(texel >> 24U));
    }
    alphaRange_ = {alphaOf(Texel{clearest} << 24U), alphaOf(Texel{mostSolid} << 24U)};
    levels_.push_back(std::move(image));
    while (levels_.back().size() > 1)
        levels_.push_back(halved(levels_.back()));
}

Texture::Texture(std::function<std::shared_ptr<const Texture>()> load)
    : deferred_(std::make_unique<Deferred>()), repeats_(false) {
    deferred_->load = std::move(load);
}

const Texture& Texture::Deferred::loaded() {
    std::call_once(once, [this] { texture = load(); });
    return *texture;
}

const Image<Texel>& Texture::levelWithin(int side) const {
    return *std::ranges::find_if(
        levels(), [&](const Image<Texel>& level) { return std::max(level.width(), level.height()) <= side; });
}

Texture::Texel Texture::sampleRaw(const Vec2f& uv, float area) const {
    const float texels = area * static_cast<float>(image().size());
    const size_t level = texels > 1 ? std::min<size_t>(std::ilogb(texels) / 2, levels().size() - 1) : 0;
    return neighboursOf(levels()[level], wrapped(uv.x()), wrapped(uv.y()), repeats_).mixedLevels();
}

[[gnu::flatten]] Texture::Texel Texture::sample(const Vec2f& uv, float area) const {
    const float u = repeats_ ? wrapped(uv.x()) : uv.x();
    const float v = repeats_ ? wrapped(uv.y()) : uv.y();
    const float texels = area * static_cast<float>(image().size());
    if (!(texels > 1))
        return neighboursOf(image(), u, v, repeats_).mixedLight();
    // A float's bits are close to its base-2 logarithm; half of that is the level, here in 256ths.
    const uint32_t level = (std::bit_cast<uint32_t>(texels) - std::bit_cast<uint32_t>(1.0F)) >> 16U;
    const std::span<const Image<Texel>> all = levels();
    if (level / 256 + 1 >= all.size())
        return all.back()[0];
    // Two mip levels are blended only over the middle third of the range between them, which saves most
    // lookups.
    const int coarser = static_cast<int>(level % 256) * 3 - 256;
    const Image<Texel>* fine = &all[level / 256];
    if (coarser <= 0 || coarser >= 256)
        return neighboursOf(fine[coarser > 0 ? 1 : 0], u, v, repeats_).mixedLight();
    const Texel first = neighboursOf(fine[0], u, v, repeats_).mixedLight();
    const Texel second = neighboursOf(fine[1], u, v, repeats_).mixedLight();
    return Neighbours{{first, second, first, second}, static_cast<uint32_t>(coarser), 0}.mixedLight();
}

} // namespace rigsight
