#include "core/scenes/patterns.h"

#include "core/render/assets/srgb.h"

namespace rigsight {
namespace {

constexpr int patternSide = 384;

constexpr uint64_t drawsSide = 256;

const std::vector<float>& noiseDraws() {
    static const std::vector<float> draws = [] {
        std::vector<float> all(drawsSide * drawsSide);
        std::ranges::generate(all, [rng = Rng(0)]() mutable { return static_cast<float>(rng.unit()); });
        return all;
    }();
    return draws;
}

/// Returns noise from 0 to 1, interpolated smoothly between integer coordinates. `at` must not be negative. A
/// key chooses a place in the table of `draws`, which is much faster than hashing each corner.
[[gnu::always_inline]] inline float valueNoise(const float* draws, uint64_t key, const Vec2f& at) {
    constexpr uint64_t side = drawsSide;
    const Eigen::Array2i cell = at.array().cast<int>();
    Eigen::Array2f t = at.array() - cell.cast<float>();
    t = t * t * (3 - 2 * t);
    const uint64_t x = key * 37 + static_cast<uint32_t>(cell.x());
    const uint64_t y = (key >> 8U) + key * 101 + static_cast<uint32_t>(cell.y());
    const auto blend = [](float from, float to, float share) { return from + (to - from) * share; };
    const float* top = &draws[y % side * side];
    const float* bottom = &draws[(y + 1) % side * side];
    return blend(blend(top[x % side], top[(x + 1) % side], t.x()),
                 blend(bottom[x % side], bottom[(x + 1) % side], t.x()), t.y());
}

struct ValueNoise {
    uint64_t key;
    Colour first, second, joints;
    Vec2f mottling; ///< The noise frequency across and down. Unequal values make grain.
    Vec2f tiles;    ///< The number of tiles across and down; 0 for none.
    bool staggered;
    float speckles;
    const float* draws = noiseDraws().data();

    Colour at(const Vec2f& uv) const {
        Vec2f inTiles = uv.cwiseProduct(tiles);
        inTiles.x() += staggered && static_cast<int>(inTiles.y()) % 2 == 1 ? 0.5F : 0;
        const uint64_t tileKey =
            mixKey(key, static_cast<uint64_t>(inTiles.x()) * 64 + static_cast<uint64_t>(inTiles.y()));
        const Vec2f spot = uv.cwiseProduct(mottling);
        const float blend = 0.5F * valueNoise(draws, tileKey, spot) +
                            0.3F * valueNoise(draws, tileKey + 1, spot * 2.7F) +
                            0.2F * valueNoise(draws, tileKey + 2, spot * 7.1F);
        Colour colour = (first + (second - first) * std::clamp(blend * 2 - 0.5F, 0.0F, 1.0F)) *
                        (0.8F + 0.4F * uniformOf(tileKey));
        const Eigen::Array2f within = inTiles.array() - inTiles.array().cast<int>().cast<float>();
        if ((within.min(1 - within) < tiles.array() * 0.004F).any())
            colour = joints;
        return colour * (1 + speckles * (valueNoise(draws, key + 3, uv * 170) - 0.5F));
    }
};

/// `colourAt` gives the linear colour at texture coordinates from 0 to 1.
std::shared_ptr<const Texture> textureOf(int side, const auto& colourAt) {
    Image<Texture::Texel> image(side, side);
    const SrgbTables& srgb = SrgbTables::get();
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const Vec2f uv = (Eigen::Vector2i(x, y).cast<float>() + Vec2f::Constant(0.5F)) / side;
            const Rgb8 rgb = srgb.encode(Colour(colourAt(uv).min(1.0F)));
            image.at(x, y) = 0xFF000000U | uint32_t{rgb.b} << 16U | uint32_t{rgb.g} << 8U | rgb.r;
        }
    return std::make_shared<const Texture>(std::move(image));
}

std::shared_ptr<const Texture> randomWear(Rng& rng) {
    const uint64_t key = rng.bits();
    const auto stainDepth = static_cast<float>(rng.between(0.8, 3));
    const auto scratchWidth = static_cast<float>(rng.between(0, 0.07));
    return textureOf(128, [&](const Vec2f& uv) -> Colour {
        const auto noise = [&](uint64_t layer, float frequency) {
            return valueNoise(noiseDraws().data(), key + layer, uv * frequency);
        };
        const float stain = 0.5F * noise(0, 5) + 0.3F * noise(1, 13) + 0.2F * noise(2, 31);
        const bool isScratch = std::abs(noise(3, 6) - 0.5F) < scratchWidth && noise(4, 7) > 0.5F;
        const bool isSpeck = noise(5, 22) > 0.88F;
        return Colour::Constant(
            isSpeck ? 1 : unwornLevel * std::exp(stainDepth * (stain - 0.5F)) * (isScratch ? 0.2F : 1));
    });
}

} // namespace

Colour randomColour(Rng& rng) {
    const double hue = rng.between(0, 6);
    const double saturation = std::pow(rng.unit(), 1.5) * 0.9;
    const double value = rng.between(0.22, 0.95);
    const auto channel = [&](double offset) {
        const double turn = std::fmod(hue + offset, 6.0);
        return static_cast<float>(
            std::pow(value * (1 - saturation * std::clamp(std::min(turn, 4 - turn), 0.0, 1.0)), 2.2));
    };
    return {channel(5), channel(3), channel(1)};
}

Colour randomTint(std::pair<double, double> brightness, std::pair<double, double> channels, Rng& rng) {
    const auto factorWithin = [&](std::pair<double, double> range) {
        return static_cast<float>(range.first * std::pow(range.second / range.first, rng.unit()));
    };
    Colour tint = Colour::Constant(factorWithin(brightness));
    for (float& channel : tint)
        channel *= factorWithin(channels);
    return tint;
}

Material randomPaint(Rng& rng) {
    return {.diffuse = randomColour(rng),
            .specular = Colour::Constant(static_cast<float>(rng.unit())),
            .roughness = static_cast<float>(rng.between(0.25, 0.8))};
}

Material randomMaterial(std::string_view name, bool isForPhoto, Rng& rng) {
    if (name == "mixed")
        name = std::array{"paint", "plastic", "steel", "aluminium"}[rng.below(4)];
    Material material = randomPaint(rng);
    if (name == "paint")
        return material;
    material.specular = Colour::Ones();
    material.roughness = static_cast<float>(rng.between(0.25, 0.6));
    if (name == "plastic") { // moulded parts are mostly black, grey or white
        if (rng.chance(0.7))
            material.diffuse = Colour::Constant(static_cast<float>(std::pow(rng.between(0.15, 0.95), 2.2)));
        return material;
    }
    material.diffuse = Colour::Constant(
        static_cast<float>(name == "steel" ? rng.between(0.3, 0.6) : rng.between(0.7, 0.92)));
    // The fast integrator has no reflections, so a diffuse part stands in for them.
    material.pbr = {.isStated = true, .metalness = isForPhoto ? 1 : 0.6F};
    return material;
}

std::shared_ptr<const Texture> someWear(Rng& rng) {
    static const auto all = [] {
        std::array<std::shared_ptr<const Texture>, 16> textures;
        std::ranges::generate(textures, [own = Rng(0)]() mutable { return randomWear(own); });
        return textures;
    }();
    return all[rng.below(all.size())];
}

std::shared_ptr<const Texture> randomPattern(Rng& rng) {
    const auto between = [&](double low, double high) { return static_cast<float>(rng.between(low, high)); };
    ValueNoise pattern{rng.bits(),
                       randomColour(rng),
                       randomColour(rng),
                       randomColour(rng) * 0.5F,
                       Vec2f::Constant(between(3, 20)),
                       Vec2f::Zero(),
                       rng.chance(0.5),
                       between(0.05, 0.7)};
    if (rng.chance(0.7))
        pattern.second = pattern.first * between(0.35, 0.8);
    if (rng.chance(0.4))
        pattern.mottling = Vec2f{between(1, 4), between(20, 50)};
    if (rng.chance(0.5))
        pattern.tiles = Vec2f{std::floor(between(0, 7)), std::floor(between(2, 9))};

    return textureOf(patternSide, [&](const Vec2f& uv) { return pattern.at(uv); });
}

} // namespace rigsight
