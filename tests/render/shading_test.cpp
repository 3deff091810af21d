#include "core/base/installation.h"
#include "tests/support/worlds.h"

#include <hwy/targets.h>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

const std::string dark = "<scene><ambient>0 0 0</ambient><background>0 0 0</background></scene>";
const std::string plainCamera = rig(sensorXml("s", "camera"));

std::string unlitTexture(const fs::path& file) {
    return "<material><lighting>false</lighting><pbr><metal><albedo_map>" + file.string() +
           "</albedo_map></metal></pbr></material>";
}

TEST(Shading, FollowsLambertInLinearLight) {
    const auto m =
        measureWorld("<scene><ambient>0.3 0.3 0.3</ambient><background>0.5 0.5 0.5</background></scene>" +
                     sun("1 1.7320508 0") +
                     prop("wall", "2.5 0 0 0 0 0", boxOf("1 1 1"), coloured("0.5 1 0 1")) + plainCamera);
    const auto& image = imageOf<Rgb8>(m, "rgb");
    EXPECT_NEAR(image.at(50, 40).r, srgbLevel(0.5 * (0.3 / pi + 0.8 * 0.5)), 0.6);
    EXPECT_NEAR(image.at(50, 40).g, srgbLevel(0.3 / pi + 0.8 * 0.5), 0.6);
    EXPECT_EQ(image.at(50, 40).b, 0);
    EXPECT_EQ(image.at(0, 0), (Rgb8{188, 188, 188}));
}

TEST(Shading, AShadowFallsWhereGeometrySays) {
    // Light at 45° moves the shadow of a card 1 m before the wall by 1 m: y from -0.2 to 0.2, or columns 45
    // to 54.
    const std::string scene = dark + sun("1 -1 0") +
                              prop("wall", "4.5 0 0 0 0 0", boxOf("1 9 9"), coloured("1 1 1 1")) +
                              plainCamera;
    const auto shadowed = measureWorld(scene + prop("card", "3 1 0 0 0 0", boxOf("0.001 0.4 1")));
    for (int x = 40; x < 60; ++x)
        EXPECT_EQ(imageOf<Rgb8>(shadowed, "rgb").at(x, 40).r == 0, x >= 45 && x < 55) << x;
    const auto clear = measureWorld(
        scene + prop("card", "3 1 0 0 0 0", boxOf("0.001 0.4 1"), "<cast_shadows>false</cast_shadows>"));
    EXPECT_NEAR(imageOf<Rgb8>(clear, "rgb").at(50, 40).r, srgbLevel(0.8 * std::sqrt(0.5)), 0.6);
}

TEST(Shading, ALampShinesOutOfItsOwnGlobeAndFadesWithDistance) {
    const auto m = measureWorld(
        dark + prop("wall", "2.5 0 0 0 0 0", boxOf("1 9 9"), coloured("1 1 1 1")) +
        prop("globe", "-1 0 0 0 0 0", "<sphere><radius>0.2</radius></sphere>") + plainCamera +
        "<light name='l' type='point'><pose>-1 0 0 0 0 0</pose><cast_shadows>1</cast_shadows><attenuation>"
        "<constant>1</constant><linear>0</linear><quadratic>1</quadratic></attenuation></light>");
    EXPECT_NEAR(imageOf<Rgb8>(m, "rgb").at(50, 40).r, srgbLevel(0.8 / (1 + 9)), 0.6);
}

const std::string lampAtOrigin = "<light name='l' type='point'><cast_shadows>1</cast_shadows></light>";

TEST(Shading, ALampInATwoSidedPanelCastsTheShadowThatGeometrySays) {
    // From the lamp, a card halfway to the wall is doubled: y from 0.4 to 1.2, which is left of column 23.3.
    const auto m = measureWorld(dark + lampAtOrigin +
                                prop("wall", "4.5 0 0 0 0 0", boxOf("1 9 9"), coloured("1 1 1 1")) +
                                prop("panel", "0 0 0 0 1.5707963 0", "<plane><size>0.5 0.5</size></plane>",
                                     "<material><double_sided>true</double_sided></material>") +
                                prop("card", "2 0.4 0 0 0 0", boxOf("0.001 0.4 1")) +
                                rig(sensorXml("s", "camera", "", "<pose>2.5 0 0 0 0 0</pose>")));
    for (int x = 0; x < 100; ++x)
        EXPECT_TRUE(x == 23 || (imageOf<Rgb8>(m, "rgb").at(x, 40).r == 0) == (x < 23)) << x;
}

TEST(Shading, Avx512GivesTheSameBytesAsAvx2) {
    if ((hwy::SupportedTargets() & HWY_AVX3) == 0)
        GTEST_SKIP() << "This processor has no AVX-512";
    const Document rover = openToRender(bundledModels() / "rover");
    const auto render = [&] { return std::array{measure(rover, "camera"), measure(rover, "depth")}; };
    const auto wide = render();
    hwy::SetSupportedTargetsForTest(HWY_AVX2 | HWY_STATIC_TARGET);
    const auto narrow = render();
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_TRUE(
        std::ranges::equal(imageOf<Rgb8>(wide[0], "rgb").pixels(), imageOf<Rgb8>(narrow[0], "rgb").pixels()));
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(imageOf<float>(wide[1], "depth").pixels())),
                                   std::as_bytes(std::span(imageOf<float>(narrow[1], "depth").pixels()))));
}

TEST(Shading, AnEdgePixelMixesItsSidesByCoverage) {
    // The card's right edge stands at 60.25 in pixel edges, so it covers a quarter of column 60.
    const std::string card =
        dark + prop("card", "1.0005 0.3975 0 0 0 0", boxOf("0.001 1 9"), glowing("1 1 1"));
    const auto smooth = measureWorld(card + plainCamera);
    EXPECT_NEAR(imageOf<Rgb8>(smooth, "rgb").at(60, 40).r, srgbLevel(0.25), 0.6);
    EXPECT_EQ(imageOf<Rgb8>(smooth, "rgb").at(59, 40).r, 255);
    const auto hard = measureWorld(
        card + rig(sensorXml(
                   "s", "camera",
                   "<image><width>100</width><height>80</height><anti_aliasing>0</anti_aliasing></image>")));
    EXPECT_EQ(imageOf<Rgb8>(hard, "rgb").at(60, 40).r, 0);
}

TEST(Shading, GlassLetsItsShareThrough) {
    const auto m = measureWorld(dark + prop("wall", "3 0 0 0 0 0", boxOf("1 9 9"), glowing("1 0 0")) +
                                prop("glass", "1 0 0 0 0 0", boxOf("0.1 9 9"),
                                     glowing("0 0 1") + "<transparency>0.75</transparency>") +
                                plainCamera);
    EXPECT_NEAR(imageOf<Rgb8>(m, "rgb").at(50, 40).r, srgbLevel(0.75), 0.6);
    EXPECT_NEAR(imageOf<Rgb8>(m, "rgb").at(50, 40).b, srgbLevel(0.25), 0.6);
}

TEST(Textures, StandUprightOnEverySideOfABox) {
    const Scratch scratch;
    cv::Mat quarters(64, 64, CV_8UC3, cv::Scalar(0, 0, 0));
    quarters(cv::Rect(0, 0, 32, 32)) = cv::Scalar(30, 20, 200);
    cv::imwrite(scratch / "t.png", quarters);
    for (const char* turn :
         {"0 0 0", "0 0 1.5707963", "0 0 3.1415927", "0 0 -1.5707963", "0 1.5707963 0", "0 -1.5707963 0"}) {
        const auto m = measureWorld(
            prop("cube", std::string("2.5 0 0 ") + turn, boxOf("1 1 1"), unlitTexture(scratch / "t.png")) +
            plainCamera);
        const auto& image = imageOf<Rgb8>(m, "rgb");
        EXPECT_EQ(image.at(38, 28), (Rgb8{200, 20, 30})) << turn;
        EXPECT_EQ(image.at(62, 28).r + image.at(38, 52).r, 0) << turn;
    }
}

TEST(Textures, TooFineToResolveAverageInLinearLight) {
    const Scratch scratch;
    cv::Mat stripes;
    cv::repeat(cv::Mat_<uint8_t>({1, 2}, {0, 255}), 512, 256, stripes);
    cv::imwrite(scratch / "t.png", stripes);
    const auto m = measureWorld(
        prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), unlitTexture(scratch / "t.png")) + plainCamera);
    for (int x = 30; x < 70; ++x)
        EXPECT_NEAR(imageOf<Rgb8>(m, "rgb").at(x, 40).g, srgbLevel(0.5), 1);
}

} // namespace
} // namespace rigsight
