// Each noise model against its formula. The camera has a focal length of 400 px.

#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Measurement readDepth(const std::string& scene, const std::string& device, const std::string& more = "") {
    return measureWorld(
        scene +
        rig(sensorXml(
            "s", "depth",
            fmt::format(
                "<horizontal_fov>{}</horizontal_fov><image><width>320</width><height>240</height></image>",
                2 * std::atan(0.4)) +
                own("depth", device) + more)));
}

/// From the truth, over the pixels that have a reading.
double rmsErrorOf(const Measurement& measurement, double truth) {
    std::vector<double> errors;
    for (const float metres : imageOf<float>(measurement, "depth").pixels())
        if (!std::isnan(metres))
            errors.push_back(metres - truth);
    EXPECT_GT(errors.size(), 60000);
    return std::hypot(statisticsOf(errors).mean, statisticsOf(errors).deviation);
}

int gapsInRow(const Measurement& measurement, int from, int to) {
    const Image<float>& depth = imageOf<float>(measurement, "depth");
    return static_cast<int>(std::count_if(&depth.at(from, 120), &depth.at(to, 120),
                                          [](float metres) { return std::isnan(metres); }));
}

TEST(DepthNoise, EachModelIsWithinFivePercentOfItsFormulaAtThreeRanges) {
    for (const double z : {0.8, 1.7, 2.7}) {
        const auto ratioOf = [&](const std::string& device, double formula, const std::string& more = "") {
            return rmsErrorOf(readDepth(wallAt(z), device, more), z) / formula;
        };
        EXPECT_NEAR(ratioOf("", 0.01, "<noise><stddev>0.01</stddev></noise>"), 1, 0.05) << z;
        // Rounding adds a twelfth of the step's square to the variance.
        EXPECT_NEAR(ratioOf("<model>stereo</model><disparity_noise>0.1</"
                            "disparity_noise><disparity_step>0.15</disparity_step>",
                            z * z * std::sqrt(0.01 + 0.0225 / 12) / (400 * 0.05)),
                    1, 0.05)
            << z;
        EXPECT_NEAR(ratioOf("<model>kinect</model>", 0.0012 + 0.0019 * (z - 0.4) * (z - 0.4)), 1, 0.05) << z;
        EXPECT_NEAR(
            ratioOf(
                "<model>time_of_flight</model><noise>0.003</noise><noise_per_metre>0.002</noise_per_metre>",
                0.003 + 0.002 * z),
            1, 0.05)
            << z;
    }
}

TEST(DepthNoise, MillimetresAreRoundedAndCountInTheDeviation) {
    const auto m =
        readDepth(wallAt(2), "<encoding>16UC1</encoding>", "<noise><stddev>0.0006</stddev></noise>");
    const auto counts = imageOf<uint16_t>(m, "depth").pixels();
    const auto [mean, deviation] = statisticsOf({counts.begin(), counts.end()});
    EXPECT_NEAR(mean, 2000, 0.02);
    EXPECT_NEAR(deviation / std::sqrt(0.36 + 1.0 / 12), 1, 0.05);
    EXPECT_EQ(imageOf<uint16_t>(readDepth("", "<encoding>16UC1</encoding>"), "depth")[0], 0);
}

/// Its left edge is at the image's middle, 1 m ahead of the camera and of a wall.
const std::string step = wallAt(2) + prop("card", "1.00005 -2 0 0 0 0", boxOf("0.0001 4 4"));

TEST(StereoDepth, ComesInStepsOfDisparityAndHasAShadowLeftOfWhatIsNear) {
    const auto m =
        readDepth(step, "<model>stereo</model><disparity_noise>0</disparity_noise><disparity_step>3</"
                        "disparity_step><edge_width>0</edge_width>");
    EXPECT_FLOAT_EQ(imageOf<float>(m, "depth").at(100, 120), 20.0F / 9); // 10 px rounds to 9
    EXPECT_EQ(gapsInRow(m, 150, 160), 10); // the difference of the two disparities
    EXPECT_EQ(gapsInRow(m, 10, 320), 10);
    EXPECT_EQ(gapsInRow(m, 0, 10), 10); // outside the second imager's view
    EXPECT_EQ(gapsInRow(readDepth(step, "<model>stereo</model><max_disparity>19</max_disparity>"), 160, 320),
              160);
}

TEST(KinectDepth, MovesOutlinesSidewaysAndLosesGrazingSurfaces) {
    const auto m = readDepth(step, "<model>kinect</model>");
    // The column next to the edge is half a pixel from it; 0.8 px of deviation crosses that 27% of the time.
    int crossed = 0;
    for (int y = 0; y < 240; ++y)
        crossed += (imageOf<float>(m, "depth").at(159, y) < 1.5 ? 1 : 0) +
                   (imageOf<float>(m, "depth").at(160, y) > 1.5 ? 1 : 0);
    EXPECT_NEAR(crossed / 480.0, 0.266, 0.06);

    // A floor is seen at 80° from 400 tan(10°) = 70.5 rows below the horizon.
    const auto floor = readDepth(prop("floor", "0 0 -0.8 0 0 0", boxOf("90 90 1")), "<model>kinect</model>");
    EXPECT_TRUE(std::isnan(imageOf<float>(floor, "depth").at(160, 188)));
    EXPECT_NEAR(imageOf<float>(floor, "depth").at(160, 192), 0.3 * 400 / 72.5, 0.05);
}

TEST(TimeOfFlight, PixelsFlyBetweenTheTwoSidesOfAnOutlineAndNowhereElse) {
    const auto m = readDepth(step, "<model>time_of_flight</model><noise>0</noise><noise_per_metre>0</"
                                   "noise_per_metre><flying_pixels>0.4</flying_pixels>");
    std::map<int, int> flying;
    for (int i = 0; i < 320 * 240; ++i)
        if (std::abs(imageOf<float>(m, "depth")[i] - 1.5) < 0.499)
            ++flying[i % 320];
    ASSERT_THAT(flying, testing::ElementsAre(testing::Key(159), testing::Key(160)));
    EXPECT_NEAR((flying[159] + flying[160]) / 480.0, 0.4, 0.07);
}

TEST(DropOuts, TakeGlassBlackAndMirrorsThatFaceAway) {
    const std::string mirror = "<material><diffuse>0.5 0.5 0.5</diffuse><specular>1 1 "
                               "1</specular><pbr><metal><roughness>0.05</roughness></metal></pbr></material>";
    // 15° is 107 px from the middle.
    for (const auto& [surface, gaps] : {std::pair{std::string("<transparency>0.7</transparency>"), 320},
                                        {coloured("0.01 0.01 0.01 1"), 320},
                                        {mirror, 2 * 53},
                                        {coloured("0.2 0.2 0.2 1"), 0}}) {
        EXPECT_EQ(gapsInRow(readDepth(wallAt(2, surface), "<model>time_of_flight</model>"), 0, 320), gaps)
            << surface;
        EXPECT_EQ(
            gapsInRow(readDepth(wallAt(2, surface),
                                "<model>time_of_flight</model><surface_drop_outs>false</surface_drop_outs>"),
                      0, 320),
            0);
    }
}

TEST(Amodal, ABoxTellsHowMuchIsHiddenAndHowMuchIsCutOff) {
    // The card covers columns 70 to 109 and rows 30 to 49; a post hides columns 80 to 89.
    const auto m = measureWorld(
        prop("card", "2 -0.8 0 0 0 0", boxOf("0.00001 0.8 0.4"), "", 4) +
            prop("post", "1 -0.35 0 0 0 0", boxOf("0.00001 0.1 2")) +
            rig(sensorXml("s", "boundingbox", own("boxes", "<amodal_masks>true</amodal_masks>"))),
        {.measure = {.amodal = true}});
    const Box box = m.get<BoxesReading>("boxes").boxes.at(0);
    EXPECT_EQ(box.visiblePixels, 400);
    EXPECT_EQ(box.amodal.value().pixels, 600);
    EXPECT_NEAR(box.amodal->truncation, 0.25, 1e-4);
    EXPECT_EQ(std::ranges::count(box.amodal->mask->pixels(), 255), 600);
    EXPECT_EQ(box.amodal->mask->at(85, 40), 255);
}

} // namespace
} // namespace rigsight
