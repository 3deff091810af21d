// What follows from how a depth camera works. The camera has a focal length of 400 px.

#include "core/base/text.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string qvgaXml(const std::string& name, const std::string& type, const std::string& inCamera,
                    const std::string& inSensor = "") {
    return sensorXml(
        name, type,
        fmt::format(
            "<horizontal_fov>{}</horizontal_fov><image><width>320</width><height>240</height></image>",
            2 * std::atan(0.4)) +
            inCamera,
        inSensor);
}

Measurement measureDepth(const std::string& scene, const std::string& device, uint64_t seed = 0) {
    return measureWorld("<scene><ambient>1 1 1</ambient></scene>" + scene +
                            rig(qvgaXml("s", "depth", own("depth", device))),
                        {.seed = seed});
}

/// Returns the depths in the middle 200x160 pixels, by x and y.
Eigen::ArrayXXd middleOf(const Measurement& measurement, const std::string& name = "depth") {
    return Eigen::Map<const Eigen::ArrayXXf>(imageOf<float>(measurement, name).data(), 320, 240)
        .block(60, 40, 200, 160)
        .cast<double>();
}

double holesIn(const Eigen::ArrayXXd& depths) {
    return depths.isNaN().cast<double>().mean();
}

double correlationOf(const Eigen::ArrayXXd& errors, int lag) {
    return (errors.topRows(errors.rows() - lag) * errors.bottomRows(errors.rows() - lag)).mean() /
           errors.square().mean();
}

const std::string pale = coloured("0.7 0.7 0.7 1");

TEST(DepthBumps, HaveTheStatedCorrelationLengthsAndNoiseOfEachModel) {
    for (const std::string model : {"stereo", "structured_light", "time_of_flight"}) {
        const Eigen::ArrayXXd errors =
            middleOf(
                measureDepth(wallAt(1, pale), "<model>" + model +
                                                  "</model><disparity_step>0</disparity_step><correlation_x>"
                                                  "6</correlation_x><correlation_y>2</correlation_y>")) -
            1;
        EXPECT_NEAR(correlationOf(errors, 3), std::exp(-0.25), 0.04) << model;
        EXPECT_NEAR(correlationOf(errors, 6), std::exp(-1), 0.06) << model;
        EXPECT_NEAR(correlationOf(errors.transpose(), 2), std::exp(-1), 0.06) << model;
    }
}

class BothMethods : public testing::TestWithParam<const char*> {
protected:
    static Measurement stereo(const std::string& scene, const std::string& more = "") {
        return measureDepth(scene,
                            fmt::format("<model>stereo</model><method>{}</method>{}", GetParam(), more));
    }
};

TEST_P(BothMethods, ReadAWallWithSmoothBumps) {
    const Eigen::ArrayXXd errors = middleOf(stereo(wallAt(0.93, pale))) - 0.93;
    ASSERT_EQ(holesIn(errors), 0);
    const double pixels = std::sqrt(errors.square().mean()) * 400 * 0.05 / (0.93 * 0.93);
    EXPECT_THAT(pixels, testing::AllOf(testing::Gt(0.03), testing::Lt(0.2)));
    EXPECT_GT(correlationOf(errors - errors.mean(), 3), 0.6);
}

TEST_P(BothMethods, NeedDotsOrTextureThatTheLightDoesNotDrown) {
    const std::string noProjector = "<projector>false</projector>";
    EXPECT_GT(holesIn(middleOf(stereo(wallAt(1, pale), noProjector))), 0.9);
    EXPECT_LT(
        holesIn(middleOf(stereo(wallAt(1, pale), noProjector + "<surface_contrast>0.3</surface_contrast>"))),
        0.1);
    EXPECT_LT(holesIn(middleOf(stereo(wallAt(3, pale)))), 0.05);
    EXPECT_GT(holesIn(middleOf(stereo(wallAt(3, pale), "<ambient_light>80000</ambient_light>"))), 0.8);
    EXPECT_GT(holesIn(middleOf(stereo(wallAt(3, coloured("0.004 0.004 0.004 1"))))), 0.8);
}

TEST_P(BothMethods, ReadThroughGlassWhereTheyReadAtAll) {
    const Eigen::ArrayXXd depths = middleOf(
        stereo(wallAt(1, pale) + prop("jar", "0.7 0 0 0 0 0", "<sphere><radius>0.25</radius></sphere>",
                                      "<transparency>0.9</transparency>")));
    EXPECT_THAT(holesIn(depths), testing::AllOf(testing::Gt(0.1), testing::Lt(0.8)));
    EXPECT_EQ((depths < 0.6).count(), 0);
}

TEST_P(BothMethods, LeaveAShadowLeftOfANearObject) {
    // The card's left edge is at column 160, and the disparities are 40 and 10 px.
    const Measurement m =
        stereo(wallAt(2, pale) + prop("card", "0.50005 -2 0 0 0 0", boxOf("0.0001 4 4"), pale));
    const Eigen::ArrayXXd depths = middleOf(m);
    EXPECT_EQ((depths.middleRows(80, 20) > 1).count(), 0) << "the wall is hidden from the right imager";
    EXPECT_GT(holesIn(depths.middleRows(72, 16)), 0.9);
    EXPECT_GT((depths.topRows(50) > 1.8).cast<double>().mean(), 0.97);
    EXPECT_GT((depths.bottomRows(80) < 0.52).cast<double>().mean(), 0.97);
}

TEST_P(BothMethods, ReadTheFloorFromALowRobot) {
    for (const double height : {0.12, 0.3}) {
        const Eigen::ArrayXXd floor =
            middleOf(
                stereo(prop("floor", fmt::format("0 0 {} 0 0 0", -0.5 - height), boxOf("90 90 1"), pale)))
                .rightCols(30);
        EXPECT_LT(holesIn(floor), 0.15) << height;
        const Eigen::ArrayXXd truth =
            (400 * height / Eigen::ArrayXd::LinSpaced(30, 50.5, 79.5)).transpose().replicate(200, 1);
        EXPECT_LT(((floor / truth - 1).abs() > 0.05).cast<double>().mean(), 0.05) << height;
    }
}

INSTANTIATE_TEST_SUITE_P(Stereo, BothMethods, testing::Values("fast", "matcher"));

TEST(StereoMatcher, GivesTwoInfraredImagesWhoseDotsAreOneDisparityApart) {
    const Measurement m = measureDepth(wallAt(1, pale), "<model>stereo</model><method>matcher</method>");
    const auto levelsOf = [&](const char* name) -> Eigen::ArrayXXd {
        return Eigen::Map<const Eigen::ArrayXX<uint8_t>>(imageOf<uint8_t>(m, name).data(), 320, 240)
            .cast<double>();
    };
    std::vector<double> differences(40);
    for (int shift = 0; shift < 40; ++shift)
        differences[shift] =
            (levelsOf("infrared_left").middleRows(shift, 200) - levelsOf("infrared_right").topRows(200))
                .abs()
                .mean();
    EXPECT_EQ(std::ranges::min_element(differences) - differences.begin(), 20);
}

TEST(TimeOfFlight, MultipathMakesACornerReadTooFarButNotAWall) {
    const auto errorOf = [](const std::string& scene) {
        const std::string exact =
            "<model>time_of_flight</model><noise>0</noise><noise_per_metre>0</noise_per_metre>";
        return (middleOf(measureDepth(scene, exact)) - middleOf(measureDepth(scene, "")))
            .middleRows(90, 20)
            .mean();
    };
    const auto corner = [](const std::string& surface) {
        return prop("a", "2 0 0 0 0 0.7854", boxOf("0.001 9 9"), surface) +
               prop("b", "2 0 0 0 0 -0.7854", boxOf("0.001 9 9"), surface);
    };
    EXPECT_NEAR(errorOf(wallAt(2, pale)), 0, 1e-5);
    EXPECT_GT(errorOf(corner(pale)), 0.005);
    EXPECT_LT(errorOf(corner(coloured("0.07 0.07 0.07 1"))), errorOf(corner(pale)) / 5);
}

TEST(AlignedDepth, IsTheDepthCamerasImageSeenFromTheColourCamera) {
    // From 0.1 m to the left, the card's edge is at column 200, and the wall that it hid reaches column 180.
    const Measurement m =
        measureWorld(wallAt(2) + prop("card", "1.00005 -2 0 0 0 0", boxOf("0.0001 4 4")) +
                     rig(qvgaXml("d", "depth", "") +
                         qvgaXml("s", "camera", own("output", "<channels>aligned_depth</channels>"),
                                 "<pose>0 0.1 0 0 0 0</pose>")));
    const Image<float>& depth = imageOf<float>(m, "aligned_depth");
    EXPECT_NEAR(depth.at(179, 120), 2, 1e-4);
    for (const int x : {10, 180, 199})
        EXPECT_TRUE(std::isnan(depth.at(x, 120))) << x;
    EXPECT_NEAR(depth.at(200, 120), 1, 1e-4);
    EXPECT_THAT(failureOf([] {
                    measureWorld(
                        rig(qvgaXml("s", "camera", own("output", "<channels>aligned_depth</channels>"))));
                }).message,
                testing::HasSubstr("needs a depth camera"));
}

} // namespace
} // namespace rigsight
