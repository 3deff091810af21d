#include "core/edits/scene/surface_edits.h"
#include "tests/support/edits.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string thermalWith(const std::string& core = "") {
    return rig(sensorXml("s", "thermal", own("thermal", core)));
}

double kelvinAt(const Measurement& measurement, int x, int y) {
    return imageOf<uint16_t>(measurement, "thermal").at(x, y) / 100.0;
}

double radiantMix(double first, double share, double second) {
    return std::pow(share * std::pow(first, 4) + (1 - share) * std::pow(second, 4), 0.25);
}

std::vector<double> kelvinsOf(const Measurement& measurement) {
    std::vector<double> kelvins;
    for (const uint16_t count : imageOf<uint16_t>(measurement, "thermal").pixels())
        kelvins.push_back(count / 100.0);
    return kelvins;
}

TEST(Thermal, BlurAndLagMixRadiationAcrossAnOutline) {
    // The plate's edge is between columns 49 and 50 at 1 s, and moves to the left at 200 px/s.
    const auto measureWith = [](const std::string& core) {
        const Scratch scratch;
        return measureAt(
            openProject(scratch,
                        prop("plate", "0 0 0 0 0 0", boxOf("0.0001 20 20"), heated(400)) + thermalWith(core),
                        "  - model: plate\n    keyframes: [{time: 0, pose: 2 -14 0 0 0 0}, {time: 2, pose: 2 "
                        "-6 0 0 0 0}]\n"),
            1);
    };
    const Measurement blurred = measureWith("<blur>2</blur>");
    const Measurement lagging = measureWith("<time_constant>0.025</time_constant>");
    for (const int x : {47, 50, 53, 58}) {
        const double inside = x - 49.5;
        EXPECT_NEAR(kelvinAt(blurred, x, 40),
                    radiantMix(400, std::erfc(-inside / 2 / std::sqrt(2)) / 2, 288.15), 0.5)
            << x;
        // Twelve instants give the share to within a twenty-fourth.
        const double share = (std::pow(kelvinAt(lagging, x, 40), 4) - std::pow(288.15, 4)) /
                             (std::pow(400, 4) - std::pow(288.15, 4));
        EXPECT_NEAR(share, std::max(1 - std::exp(-inside / 5), 0.0), 1.0 / 24) << x;
    }
}

TEST(Thermal, DriftBuildsUpUntilTheShutterCorrectsIt) {
    const Scratch scratch;
    const Document document = openProject(
        scratch,
        wallAt(2, heated(300)) + thermalWith("<drift>2</drift><correction_period>10</correction_period>"),
        "");
    const auto offsetAt = [&](double time) {
        const auto [mean, deviation] = statisticsOf(kelvinsOf(measureAt(document, time)));
        return std::hypot(mean - 300, deviation);
    };
    EXPECT_NEAR(offsetAt(9) / offsetAt(3), 3, 0.01);
    EXPECT_NEAR(offsetAt(10), 0, 1e-6);
    double variance = 0;
    for (int period = 0; period < 100; ++period)
        variance += std::pow(offsetAt(10 * period + 9.999), 2) / 100;
    EXPECT_NEAR(std::sqrt(variance), 2, 0.2);
}

TEST(Thermal, ASurfaceMixesItsOwnHeatWithWhatItMirrors) {
    // The stove stands behind the camera. Its mirror image is 5 m away and 1 m wide: columns 40 to 59.
    const Scratch scratch;
    Document document = openToRender(
        scratch.write("world.sdf", worldOf(wallAt(2, heated(320)) +
                                           prop("stove", "-1.05 0 0 0 0 0", boxOf("0.1 1 1"), heated(500)) +
                                           thermalWith())));
    EXPECT_EQ(kelvinAt(measure(document, "s"), 50, 40), 320);
    document.apply(setEmissivity(document, modelIn(document, "wall"), "0.3"));
    const Measurement m = measure(document, "s");
    EXPECT_NEAR(kelvinAt(m, 59, 40), radiantMix(320, 0.3, 500), 0.01);
    EXPECT_NEAR(kelvinAt(m, 60, 40), radiantMix(320, 0.3, 288.15), 0.01);
    document.apply(setEmissivity(document, modelIn(document, "wall"), std::nullopt));
    EXPECT_FALSE(document.isModified());
}

TEST(Thermal, GlassBlocksHeatAndSmokeDimsItLessThanColour) {
    const std::string fire = wallAt(4, heated(400) + glowing("1 0 0"));
    const std::string glass =
        prop("pane", "2 0 0 0 0 0", boxOf("0.01 1 1"), "<transparency>0.9</transparency>");
    EXPECT_EQ(kelvinAt(measureWorld(fire + glass + thermalWith()), 50, 40), 288.15);
    EXPECT_GT(imageOf<Rgb8>(measureWorld(fire + glass + rig(sensorXml("s", "camera"))), "rgb").at(50, 40).r,
              230);

    const std::string smoke =
        "<scene><fog><type>exp</type><color>0 0 0</color><density>0.8</density></fog></scene>";
    EXPECT_NEAR(kelvinAt(measureWorld(smoke + fire + thermalWith()), 50, 40),
                radiantMix(400, std::exp(-0.32), 288.15), 0.01);
    EXPECT_NEAR(imageOf<Rgb8>(measureWorld(smoke + fire + rig(sensorXml("s", "camera"))), "rgb").at(50, 40).r,
                srgbLevel(std::exp(-3.2)), 0.6);
}

TEST(Thermal, NetdIsNewInEachFrameAndThePatternsStay) {
    for (const double kelvin : {260, 300, 450}) {
        const auto frameOf = [&](const std::string& core, uint64_t number) {
            return kelvinsOf(measureWorld(wallAt(2, heated(kelvin)) + thermalWith(core), {.number = number}));
        };
        const double expected = std::sqrt(0.05 * 0.05 + 0.0001 / 12);
        for (const char* name : {"netd", "fixed_pattern"}) {
            const std::string core = fmt::format("<{0}>0.05</{0}>", name);
            EXPECT_NEAR(statisticsOf(frameOf(core, 0)).deviation / expected, 1, 0.05) << core;
            EXPECT_EQ(frameOf(core, 0) == frameOf(core, 1), std::string_view(name) != "netd");
        }
    }
    const auto stripes =
        kelvinsOf(measureWorld(rig(sensorXml("s", "thermal",
                                             "<image><width>4000</width><height>2</height></image>" +
                                                 own("thermal", "<column_pattern>0.2</column_pattern>")))));
    EXPECT_NEAR(statisticsOf(stripes).deviation / 0.2, 1, 0.05);
    EXPECT_TRUE(std::equal(stripes.begin(), stripes.begin() + 4000, stripes.begin() + 4000));
}

TEST(Thermal, GainStretchesEachFrameOverThePalette) {
    const std::string scene = wallAt(4, heated(290)) +
                              prop("mild", "2 0.5 0 0 0 0", boxOf("0.01 0.5 0.5"), heated(300)) +
                              prop("hot", "2 -0.5 0 0 0 0", boxOf("0.01 0.5 0.5"), heated(340));
    const auto shown = [&](const std::string& core) {
        const Measurement m = measureWorld(scene + thermalWith(core));
        const Image<Rgb8>& display = imageOf<Rgb8>(m, "display");
        return std::vector<int>{display.at(50, 5).r, display.at(25, 40).r, display.at(75, 40).r,
                                display.at(75, 40).b};
    };
    EXPECT_THAT(shown("<gain>linear</gain>"), testing::ElementsAre(0, 51, 255, 255));
    EXPECT_THAT(shown("<gain>linear</gain><palette>black_hot</palette>"),
                testing::ElementsAre(255, 204, 0, 0));
    EXPECT_THAT(shown("<gain>equalised</gain>"), testing::ElementsAre(0, 128, 255, 255));
    EXPECT_THAT(shown("<gain>fixed</gain>"), testing::ElementsAre(113, 117, 132, 132)); // of 655.35 K
    EXPECT_THAT(shown("<gain>linear</gain><palette>rainbow</palette>"), testing::ElementsAre(0, 0, 128, 0));
}

TEST(Rubble, HasFourPeopleWithWarmerSkinThanClothesAmongDecoysAsWarm) {
    const Document document = openToRender(projectFolder() / "models/rubble/search.rigsight.yaml");
    EXPECT_THAT(textsOf(document.snapshot().problems), testing::IsEmpty());
    const Measurement heat = measure(document, "thermal", {.measure = {.annotations = true}});
    const auto& found = heat.get<BoxesReading>("boxes");
    EXPECT_EQ(std::ranges::count(found.boxes, "person", &Box::className), 4);
    std::map<int, std::set<int>> wholeKelvins;
    for (size_t i = 0; i < found.masks->size(); ++i)
        wholeKelvins[(*found.masks)[i].label].insert(imageOf<uint16_t>(heat, "thermal")[i] / 100);
    EXPECT_THAT(wholeKelvins[1], testing::IsSupersetOf({300, 306}));
    EXPECT_GE(*wholeKelvins[2].rbegin(), 306);
    EXPECT_LT(*wholeKelvins[0].rbegin(), 295);
}

} // namespace
} // namespace rigsight
