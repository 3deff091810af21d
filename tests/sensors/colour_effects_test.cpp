// Each effect against its formula. The camera has 100x80 pixels and a focal length of 100.

#include "core/base/text.h"
#include "core/render/passes/shutter.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

const std::string black = "<scene><ambient>0 0 0</ambient><background>0 0 0</background></scene>";

std::string imagerWith(const std::string& imager, const std::string& more = "") {
    return rig(sensorXml("s", "camera", own("imager", imager) + more));
}

double lightAt(const Measurement& measurement, int x, int y) {
    const double level = imageOf<Rgb8>(measurement, "rgb").at(x, y).r / 255.0;
    return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

TEST(Imager, EachStopDoublesTheLightBeforeItIsClipped) {
    EXPECT_NEAR(
        imageOf<Rgb8>(measureWorld(wallAt(2, glowing("0.1 0 0")) + imagerWith("<exposure>2</exposure>")),
                      "rgb")[0]
            .r,
        srgbLevel(0.4), 0.6);
    const std::string glare =
        "<light name='l' type='directional'><direction>1 0 0</direction><intensity>2.5</intensity></light>";
    EXPECT_NEAR(imageOf<Rgb8>(measureWorld(black + glare + wallAt(2, coloured("1 1 1 1")) +
                                           imagerWith("<exposure>-2</exposure>")),
                              "rgb")[0]
                    .r,
                srgbLevel(0.5), 0.6);
}

TEST(Imager, VignettingGrowsWithTheSquareOfTheRadius) {
    const auto m = measureWorld(wallAt(2, glowing("1 1 1")) + imagerWith("<vignetting>0.6</vignetting>"));
    for (const auto& [x, y] : {std::pair{50, 40}, {80, 40}, {0, 0}})
        EXPECT_NEAR(imageOf<Rgb8>(m, "rgb").at(x, y).g,
                    srgbLevel(1 - 0.6 * Vec2(x - 49.5, y - 39.5).squaredNorm() / (2500 + 1600)), 0.6);
}

TEST(Imager, ShotAndReadNoiseAddInElectronsAtThreeBrightnesses) {
    for (const double light : {0.01, 0.1, 0.6}) {
        const auto m = measureWorld(wallAt(2, glowing(fmt::format("{0} {0} {0}", light))) +
                                    imagerWith("<full_well>2000</full_well><read_noise>4</read_noise>",
                                               "<image><format>L16</format></image>"));
        std::vector<double> electrons;
        for (const uint16_t level : imageOf<uint16_t>(m, "rgb").pixels()) {
            const double encoded = level / 65535.0;
            electrons.push_back(
                2000 * (encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4)));
        }
        EXPECT_NEAR(statisticsOf(electrons).mean / (2000 * light), 1, 0.01);
        EXPECT_NEAR(statisticsOf(electrons).deviation / std::sqrt(2000 * light + 16), 1, 0.05) << light;
    }
}

/// A white half-plane 2 m ahead, whose edge crosses the image's middle at 1 s, going right at 100 px/s.
Measurement passingEdge(const std::string& imager) {
    const Scratch scratch;
    return measureAt(openProject(scratch,
                                 black +
                                     prop("card", "0 0 0 0 0 0", boxOf("0.0001 10 10"), glowing("1 1 1")) +
                                     imagerWith(imager),
                                 "  - model: card\n    keyframes: [{time: 0, pose: [2, 7, 0, 0, 0, 0]}, "
                                 "{time: 2, pose: [2, 3, 0, 0, 0, 0]}]\n"),
                     1);
}

TEST(Shutter, BlursAnEdgeIntoARampAsLongAsItsTravel) {
    const Measurement blurred = passingEdge("<exposure_time>0.16</exposure_time>");
    for (int x = 36; x < 64; ++x)
        EXPECT_NEAR(lightAt(blurred, x, 40), std::clamp((58 - (x + 0.5)) / 16, 0.0, 1.0), 0.02) << x;
    EXPECT_EQ(lightAt(passingEdge(""), 47, 40), 1);
}

TEST(Shutter, ARollingOneLeansAnEdgeByItsTravelDuringTheReadout) {
    const Measurement leaning = passingEdge("<readout_time>0.2</readout_time>");
    for (int y = 0; y < 80; ++y) {
        double edge = 0;
        for (int x = 0; x < 100; ++x)
            edge += lightAt(leaning, x, y);
        EXPECT_NEAR(edge, 50 + 20 * ((y + 0.5) / 80 - 0.5), 0.4) << y;
    }
}

TEST(Fog, ThinsLightAlongTheRayByEachOfItsLaws) {
    const double range = 4 * Vec3(1, 0.495, 0.395).norm();
    for (const auto& [type, clear] : {std::pair{"linear", (9 - range) / 8},
                                      {"constant", std::exp(-0.2 * range)},
                                      {"quadratic", std::exp(-0.04 * range * range)}}) {
        const auto m = measureWorld(
            fmt::format("<scene><fog><type>{}</type><color>0 1 0 "
                        "1</color><start>1</start><end>9</end><density>0.2</density></fog></scene>",
                        type) +
            wallAt(4, glowing("1 0 0")) + imagerWith(""));
        EXPECT_NEAR(imageOf<Rgb8>(m, "rgb")[0].r, srgbLevel(clear), 0.6) << type;
        EXPECT_NEAR(imageOf<Rgb8>(m, "rgb")[0].g, srgbLevel(1 - clear), 0.6) << type;
    }
}

TEST(Sky, IsBluerOverheadThanAtTheHorizon) {
    const auto skyOf = [](const std::string& pitch) {
        return imageOf<Rgb8>(
                   measureWorld("<scene><sky/></scene>" +
                                rig(sensorXml("s", "camera", "", "<pose>0 0 0 0 " + pitch + " 0</pose>"))),
                   "rgb")
            .at(50, 40);
    };
    EXPECT_GT(skyOf("-1.57").b - skyOf("-1.57").r, 2 * (skyOf("0").b - skyOf("0").r));
    EXPECT_GT(skyOf("0").b, skyOf("0").r);
}

TEST(Specular, PeaksWhereTheLampIsMirrored) {
    // The sun comes in 0.2 to the side for each metre ahead, so its mirror image is 20 px from the middle.
    const std::string lamp = "<light name='l' type='directional'><direction>1 0.205 0</direction><specular>1 "
                             "1 1</specular></light>";
    const auto m = measureWorld(
        black + lamp + imagerWith("") +
        wallAt(2, "<material><diffuse>0 0 0</diffuse><specular>1 1 "
                  "1</specular><pbr><metal><roughness>0.35</roughness></metal></pbr></material>"));
    const auto row = imageOf<Rgb8>(m, "rgb").pixels().subspan(4000, 100);
    for (int away = 2; away < 25; ++away)
        EXPECT_NEAR(row[70 - away].r, row[70 + away].r, 0.04 * row[70].r + away / 2.0);
    EXPECT_GT(row[70].r, 2 * row[40].r);
}

TEST(SpotLight, EndsAtItsOuterCone) {
    const auto m = measureWorld(
        black + wallAt(2, coloured("1 1 1 1")) + imagerWith("") +
        fmt::format("<light name='l' type='spot'><direction>1 0 "
                    "0</direction><attenuation><linear>0</linear></attenuation>"
                    "<spot><inner_angle>0.1</inner_angle><outer_angle>{}</outer_angle></spot></light>",
                    2 * std::atan(0.2)));
    EXPECT_NEAR(lightAt(m, 68, 40), 0.8 / std::hypot(1, 0.185), 0.01);
    EXPECT_EQ(lightAt(m, 71, 40), 0);
}

/// Twice as wide as high: red and green above, blue and clear below.
std::string quarters(const Scratch& scratch) {
    cv::Mat image(64, 128, CV_8UC4, cv::Scalar(255, 255, 255, 0));
    image(cv::Rect(0, 0, 64, 32)) = cv::Scalar(0, 0, 255, 255);
    image(cv::Rect(64, 0, 64, 32)) = cv::Scalar(0, 255, 0, 255);
    image(cv::Rect(0, 32, 64, 32)) = cv::Scalar(255, 0, 0, 255);
    cv::imwrite(scratch / "quarters.png", image);
    return scratch / "quarters.png";
}

TEST(Projector, ThrowsItsPictureUprightOverItsAngleAndCastsShadows) {
    const Scratch scratch;
    // From 1 m behind the camera it covers 1.2 by 0.6 m of a wall 2 m ahead: columns 20 to 79, rows 25 to 54.
    const std::string projector = fmt::format(
        "<projector name='p'><pose>-1 0 0 0 0 0</pose><texture>{}</texture><fov>{}</fov></projector>",
        quarters(scratch), 2 * std::atan(0.2));
    const auto m =
        measureWorld(black + wallAt(2) + prop("card", "-0.5 -0.075 0 0 0 0", boxOf("0.001 0.05 1")) +
                     rig(projector + sensorXml("s", "camera")));
    for (const auto& [x, y, expected] : {std::tuple{21, 26, Rgb8{255, 0, 0}},
                                         {63, 26, {0, 255, 0}},
                                         {21, 53, {0, 0, 255}},
                                         {60, 50, {}},
                                         {18, 30, {}},
                                         {30, 23, {}},
                                         {30, 56, {}},
                                         {67, 30, {}}})
        EXPECT_EQ(imageOf<Rgb8>(m, "rgb").at(x, y), expected) << x << " " << y;
}

TEST(CutOuts, LetEverySensorAndTheSunThrough) {
    const Scratch scratch;
    const std::string material = "<material><lighting>false</lighting><pbr><metal><albedo_map>" +
                                 quarters(scratch) + "</albedo_map></metal></pbr></material>";
    const fs::path quad =
        scratch.write("quad.obj", "v 0 0.5 -0.5\nv 0 -0.5 -0.5\nv 0 -0.5 0.5\nv 0 0.5 0.5\nvt 0 0\nvt 1 "
                                  "0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    for (const std::string& shape : {boxOf("0.0001 1 1"), "<mesh><uri>" + quad.string() + "</uri></mesh>"}) {
        const auto m =
            measureWorld(black + sun("1 0 0") + wallAt(4, coloured("1 1 1 1")) +
                         prop("leaf", "2 0 0 0 0 0", shape, material) + rig(sensorXml("s", "rgbd")));
        EXPECT_NEAR(imageOf<float>(m, "depth").at(45, 35), 2, 1e-3);
        EXPECT_NEAR(imageOf<float>(m, "depth").at(55, 45), 4, 1e-3);
        EXPECT_NEAR(lightAt(m, 55, 45), 0.8, 0.01);
    }
}

TEST(Hector, IsWhiteOnlyForPureRedWhichAGlowKeepsUnderAnyLight) {
    const std::string plugin = "<plugin name='t' filename='libgazebo_ros_thermal_camera.so'/>";
    const std::string scene =
        sun("1 0 0") + wallAt(4, glowing("1 0.2158605 0")) +
        prop("hot", "2 0 0 0 0 0", boxOf("0.1 0.5 0.5"),
             "<material><emissive>1 0 0 1</emissive><diffuse>1 1 1 1</diffuse></material>");
    const auto m = measureWorld(scene + rig(sensorXml("s", "camera", "", plugin)));
    EXPECT_EQ(imageOf<uint8_t>(m, "thermal").at(50, 40), 255);
    EXPECT_EQ(imageOf<uint8_t>(m, "thermal").at(5, 5), (255 + 128) / 8);
    EXPECT_GT(imageOf<Rgb8>(measureWorld(scene + imagerWith("")), "rgb").at(50, 40).g, 200);
}

TEST(TriggeredCamera, HoldsThePictureOfItsLastTrigger) {
    const Scratch scratch;
    const Document document = openProject(
        scratch, wallAt(0) + rig(sensorXml("s", "depth", "<triggered>true</triggered>")),
        "  - {sensor: s, triggers: [3, 1]}\n"
        "  - model: wall\n    keyframes: [{time: 0, pose: 0.5 0 0 0 0 0}, {time: 9, pose: 9.5 0 0 0 0 0}]\n");
    EXPECT_THAT(measureAt(document, 0.5).silence, testing::HasSubstr("at 1 s"));
    for (const auto& [time, shown] : {std::pair{1.0, 1}, {2.9, 1}, {7.0, 3}})
        EXPECT_NEAR(imageOf<float>(measureAt(document, time), "depth")[0], shown, 1e-5);
}

TEST(Stereo, PHoldsTheBaselineOfAPairAndOfAMulticamera) {
    const std::string right = "<pose>0 -0.12 0 0 0 0</pose>";
    const Scratch scratch;
    const Document document = openToRender(scratch.write(
        "world.sdf",
        worldOf(rig(sensorXml("eye_left", "camera") + sensorXml("eye_right", "camera", "", right) +
                    sensorXml("other", "camera", "", right) +
                    replaceAll(sensorXml("both", "multicamera", right), "<camera>",
                               "<camera name='left'/><camera name='right'>")))));
    EXPECT_NEAR(numbersIn(measure(document, "eye_right"), "camera_info", "P").at(3), -12, 1e-6);
    EXPECT_NEAR(numbersIn(measure(document, "both"), "right_camera_info", "P").at(3), -12, 1e-6);
    for (const char* sensor : {"eye_left", "other"})
        EXPECT_EQ(numbersIn(measure(document, sensor), "camera_info", "P").at(3), 0);
}

} // namespace
} // namespace rigsight
