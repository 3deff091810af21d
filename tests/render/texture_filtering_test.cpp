// Mip levels and filtered sampling of textures, and textures that are made on demand.

#include "core/base/random/rng.h"
#include "core/render/assets/image_decoding.h"
#include "core/render/assets/srgb.h"
#include "core/render/assets/vector_rasteriser.h"
#include "core/render/assets/vector_textures.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

/// Returns an opaque image with these grey levels, row by row.
Image<Texture::Texel> greyTexels(int width, const std::vector<uint32_t>& levels) {
    Image<Texture::Texel> image(width, static_cast<int>(levels.size()) / width);
    std::ranges::transform(levels, image.data(),
                           [](uint32_t level) { return 0xFF000000U | level * 0x010101U; });
    return image;
}

double redOf(Texture::Texel texel) {
    return texel & 255U;
}

TEST(TextureFiltering, EachLevelHalvesTheSidesDownToOneTexel) {
    const Texture texture(Image<Texture::Texel>(11, 4, 0x80402010U));
    std::vector<std::pair<int, int>> sizes;
    for (const auto& level : texture.levels()) {
        sizes.emplace_back(level.width(), level.height());
        EXPECT_THAT(level.pixels(), testing::Each(0x80402010U));
    }
    EXPECT_EQ(sizes, (std::vector<std::pair<int, int>>{{11, 4}, {5, 2}, {2, 1}, {1, 1}}));
    EXPECT_EQ(texture.levelWithin(11).width(), 11);
    EXPECT_EQ(texture.levelWithin(10).width(), 5);
}

TEST(TextureFiltering, ATexelOfAnOddSideIsSharedByArea) {
    // Each half of five texels covers two of them and half of the middle one.
    for (const int width : {5, 1}) {
        const Texture texture(greyTexels(width, {255, 0, 255, 0, 0}));
        EXPECT_NEAR(redOf(texture.levels()[1][0]), srgbLevel(1.5 / 2.5), 0.6);
        EXPECT_NEAR(redOf(texture.levels()[1][1]), srgbLevel(0.5 / 2.5), 0.6);
    }
}

TEST(TextureFiltering, TheLastLevelIsTheMeanLightOfAnyImage) {
    Rng rng(3);
    for (int round = 0; round < 20; ++round) {
        const size_t width = 1 + rng.below(13);
        std::vector<uint32_t> levels(width * (1 + rng.below(13)));
        double light = 0;
        for (uint32_t& level : levels) {
            level = rng.below(256);
            light += linearFromSrgb(static_cast<float>(level) / 255) / static_cast<double>(levels.size());
        }
        const Texture texture(greyTexels(static_cast<int>(width), levels));
        EXPECT_NEAR(redOf(texture.levels().back()[0]), srgbLevel(light), 1.5) << round;
    }
}

TEST(TextureFiltering, ColoursMixAsLightAndDataAsNumbers) {
    const Texture texture(greyTexels(2, {0, 255, 0, 0}));
    EXPECT_EQ(redOf(texture.sample({0.75F, 0.25F}, 0)), 255);
    EXPECT_EQ(redOf(texture.sample({0.25F, 0.25F}, 0)), 0);
    // This point is three quarters of the way across, and a quarter of the way down, between the centres.
    EXPECT_NEAR(redOf(texture.sample({0.625F, 0.375F}, 0)), srgbLevel(0.75 * 0.75), 0.6);
    EXPECT_NEAR(redOf(texture.sampleRaw({0.625F, 0.375F})), 255 * 0.75 * 0.75, 0.6);
    EXPECT_EQ(redOf(Texture(greyTexels(2, {100, 108})).sample({0.5F, 0.5F}, 0)), 104);
}

TEST(TextureFiltering, OppositeEdgesMixOnlyIfTheTextureRepeats) {
    for (const int width : {2, 1}) {
        const auto at = [&](float along) { return width == 2 ? Vec2f(along, 0.5F) : Vec2f(0.5F, along); };
        const Texture repeating(greyTexels(width, {0, 255}));
        EXPECT_NEAR(redOf(repeating.sample(at(0), 0)), srgbLevel(0.5), 0.6);
        EXPECT_NEAR(redOf(repeating.sample(at(0.875F), 0)), srgbLevel(0.75), 0.6);
        EXPECT_EQ(redOf(repeating.sample(at(-0.25F), 0)), 255);
        EXPECT_EQ(redOf(repeating.sample(at(7.25F), 0)), 0);
        EXPECT_EQ(repeating.sample(at(NAN), 0), repeating.sample(at(0), 0));
        const Texture clamped(greyTexels(width, {0, 255}), false);
        EXPECT_EQ(redOf(clamped.sample(at(-0.25F), 0)), 0);
        EXPECT_EQ(redOf(clamped.sample(at(7.25F), 0)), 255);
    }
}

TEST(TextureFiltering, TheFootprintChoosesTheLevel) {
    // At the white texel's centre, the next level's nearest texel has a weight of 3/4 and is half white.
    const Texture texture(greyTexels(8, {0, 0, 255, 0, 0, 0, 0, 0}));
    const auto over = [&](float texels) { return redOf(texture.sample({2.5F / 8, 0.5F}, texels / 8)); };
    EXPECT_EQ(over(1), 255);
    EXPECT_EQ(over(1.5F), 255);
    EXPECT_NEAR(over(2), srgbLevel((1 + 0.375) / 2), 1);
    EXPECT_NEAR(over(4), srgbLevel(0.375), 1);
    EXPECT_NEAR(over(1000), srgbLevel(0.125), 1);
}

TEST(TextureFiltering, TheAlphaRangeIgnoresColour) {
    Image<Texture::Texel> image(2, 1, 0x33FFFFFFU);
    image[1] = 0xCC000000U;
    EXPECT_THAT(Texture(std::move(image)).alphaRange(),
                testing::Pair(testing::FloatEq(0.2F), testing::FloatEq(0.8F)));
}

TEST(DeferredTextures, LoadOnceWhenFirstSampled) {
    int loads = 0;
    const Texture texture([&] {
        ++loads;
        return std::make_shared<const Texture>(greyTexels(1, {77}), false);
    });
    EXPECT_TRUE(texture.isDeferred());
    EXPECT_EQ(loads, 0);
    EXPECT_EQ(redOf(texture.sample({0, 0}, 0)), 77);
    EXPECT_EQ(texture.image().width(), 1);
    EXPECT_EQ(loads, 1);
    EXPECT_EQ(texture.unloaded().image().width(), 1);
    EXPECT_EQ(loads, 2);
}

TEST(DeferredTextures, VectorImagesAreOfferedWhileAWorldHoldsThem) {
    VectorImage tile{.width = 2, .height = 1, .ground = Rgb8{1, 2, 3}};
    tile.add({255, 0, 0}, rectangle({0, 0}, {1, 1}));
    VectorImage sign = tile;
    sign.ground.reset();
    auto images = std::make_shared<const VectorImages>(VectorImages{{"tile", tile}, {"sign", sign}});
    VectorTextures textures;
    textures.add(images);
    EXPECT_TRUE(textures.find("tile")->isDeferred());
    EXPECT_EQ(textures.find("tile")->image()[1], 0xFF030201U);
    EXPECT_FALSE(textures.find("sign")->isDeferred());
    EXPECT_THAT(textures.find("sign")->image().pixels(), testing::ElementsAre(0xFF0000FFU, 0x000000FFU));
    EXPECT_EQ(textures.find("sign"), textures.find("sign"));
    EXPECT_EQ(textures.find("other"), nullptr);
    images.reset();
    EXPECT_EQ(textures.find("sign"), nullptr);
}

TEST(VectorCoverage, TheAlphaOfAnyTriangleAddsUpToItsAreaAndSurvivesAsPng) {
    Rng rng(8);
    for (int round = 0; round < 20; ++round) {
        Outline corners(3);
        for (Vec2& corner : corners)
            corner = Vec2{rng.between(0, 12), rng.between(0, 9)};
        VectorImage image{.width = 12, .height = 9};
        image.add({10, 200, 30}, corners);
        const Image<Texture::Texel> texels = paint(image);
        double area = 0;
        for (const Texture::Texel texel : texels.pixels())
            area += Texture::alphaOf(texel);
        EXPECT_NEAR(area, std::abs(areaOf(corners)), 0.08) << round;
        EXPECT_TRUE(std::ranges::equal(decodeTexture(pngOf(image), "a")->image().pixels(), texels.pixels()));
    }
}

} // namespace
} // namespace rigsight
