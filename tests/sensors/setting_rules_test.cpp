// The rules that check a sensor's settings against each other, on both sides of each limit.

#include "core/sensors/kinds.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Finding> findingsFor(std::string_view type, const Settings& settings) {
    const SensorKind& kind = *kindForType(type, false);
    std::vector<Finding> findings;
    for (const Rule& rule : kind.rules)
        if (const auto finding = rule({kind, settings}))
            findings.push_back(*finding);
    return findings;
}

bool passesRules(std::string_view type, const Settings& settings) {
    return findingsFor(type, settings).empty();
}

/// Returns the only finding, after checking its severity and code.
Finding onlyFinding(std::string_view type, const Settings& settings, Severity severity,
                    const std::string& code) {
    const std::vector<Finding> findings = findingsFor(type, settings);
    EXPECT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings.at(0).severity, severity);
    EXPECT_EQ(findings.at(0).code, code);
    return findings.at(0);
}

Settings intrinsicsWith(double fx, double fov) {
    return {{"camera/horizontal_fov", fov},
            {"camera/lens/intrinsics/fx", fx},
            {"camera/lens/intrinsics/fy", fx},
            {"camera/lens/intrinsics/cx", 160.0},
            {"camera/lens/intrinsics/cy", 120.0}};
}

TEST(SettingRules, EachLowerLimitMustBeBelowItsUpperLimit) {
    for (const auto& [type, lower, upper, code] :
         {std::tuple{"camera", "camera/clip/near", "camera/clip/far", "clip-range"},
          {"rgbd", "camera/depth_camera/clip/near", "camera/depth_camera/clip/far", "clip-range"},
          {"lidar", "lidar/range/min", "lidar/range/max", "clip-range"},
          {"sonar", "sonar/min", "sonar/max", "clip-range"},
          {"dvl", "gz:dvl/minimum_range", "gz:dvl/maximum_range", "clip-range"},
          {"thermal", "thermal/min_temp", "thermal/max_temp", "thermal-range"}}) {
        EXPECT_TRUE(passesRules(type, {{lower, 2.999}, {upper, 3.0}})) << type;
        const Finding finding = onlyFinding(type, {{lower, 3.0}, {upper, 3.0}}, Severity::Error, code);
        EXPECT_THAT(finding.keys, ElementsAre(lower, upper));
        EXPECT_THAT(finding.message, HasSubstr("is 3, which is not below"));
    }
}

TEST(SettingRules, AnImageHasAtMostSeventyMillionPixels) {
    EXPECT_TRUE(passesRules("camera", {{"camera/image/width", 10000.0}, {"camera/image/height", 7000.0}}));
    EXPECT_EQ(onlyFinding("camera", {{"camera/image/width", 10000.0}, {"camera/image/height", 7100.0}},
                          Severity::Error, "limit-exceeded")
                  .message,
              "the image has 71 million pixels; the limit is 70 million");
}

TEST(SettingRules, ALidarHasAtMostTenMillionBeams) {
    Settings settings{{"lidar/scan/horizontal/samples", 1e5}, {"lidar/scan/vertical/samples", 100.0}};
    EXPECT_TRUE(passesRules("lidar", settings));
    settings["lidar/scan/vertical/resolution"] = 2.0;
    EXPECT_THAT(onlyFinding("lidar", settings, Severity::Error, "limit-exceeded").message,
                HasSubstr("20 million beams"));
}

TEST(SettingRules, ASweepOfSeveralBeamsShouldRunUpwards) {
    Settings settings{{"lidar/scan/vertical/min_angle", 0.1}};
    EXPECT_TRUE(passesRules("lidar", settings));
    settings["lidar/scan/vertical/samples"] = 2.0;
    EXPECT_THAT(onlyFinding("lidar", settings, Severity::Warning, "value-invalid").keys,
                ElementsAre("lidar/scan/vertical/min_angle"));
}

TEST(SettingRules, APerspectiveLensIsNarrowerThanHalfATurn) {
    const auto messageFor = [](double angle) {
        return onlyFinding("camera", {{"camera/horizontal_fov", angle}}, Severity::Error, "value-invalid")
            .message;
    };
    EXPECT_TRUE(passesRules("camera", {{"camera/horizontal_fov", 3.14}}));
    EXPECT_THAT(messageFor(3.141), testing::EndsWith("0.001 to 3.14 rad for this perspective lens"));
    EXPECT_THAT(messageFor(60), testing::EndsWith("; for 60 degrees, write 1.0472"));
    EXPECT_THAT(messageFor(200), testing::EndsWith("perspective lens"));
}

TEST(SettingRules, AWideAngleLensMayRoundAFullTurnUp) {
    EXPECT_TRUE(passesRules("wideanglecamera",
                            {{"camera/horizontal_fov", 6.3}, {"camera/lens/type", "equidistant"s}}));
    onlyFinding("wideanglecamera", {{"camera/horizontal_fov", 6.31}, {"camera/lens/type", "equidistant"s}},
                Severity::Error, "value-invalid");
    Settings orthographic{{"camera/horizontal_fov", 3.2}, {"camera/lens/type", "orthographic"s}};
    onlyFinding("wideanglecamera", orthographic, Severity::Error, "value-invalid");
    orthographic["camera/lens/scale_to_hfov"] = false;
    EXPECT_TRUE(passesRules("wideanglecamera", orthographic));
}

TEST(SettingRules, AFisheyeMustNotFoldWithinItsFieldOfView) {
    // The slope of θ (1 + k1 θ²) is zero at θ = 1 when k1 is -1/3.
    Settings settings{
        {"camera/lens/model", "fisheye"s}, {"camera/horizontal_fov", 2.0}, {"camera/fisheye/k1", -0.33}};
    EXPECT_TRUE(passesRules("camera", settings));
    settings["camera/fisheye/k1"] = -0.34;
    EXPECT_THAT(onlyFinding("camera", settings, Severity::Error, "value-invalid").message,
                testing::EndsWith("k1 can go down to -0.333"));
}

TEST(SettingRules, GazeboShowsHalfATurnOnlyThroughAWideAngleCamera) {
    Settings settings{{"camera/lens/model", "fisheye"s}, {"camera/horizontal_fov", 3.14}};
    EXPECT_TRUE(passesRules("camera", settings));
    settings["camera/horizontal_fov"] = pi;
    onlyFinding("camera", settings, Severity::Warning, "gazebo-differs");
    EXPECT_TRUE(passesRules("wideanglecamera", settings));
}

TEST(SettingRules, BarrelDistortionMustReachTheCornersOfTheImage) {
    // The peak of r (1 + k1 r²) is the corner's radius R when k1 is -4 / (27 R²). R is 199.3 / 160 here,
    // which gives -0.0955.
    Settings settings{{"camera/horizontal_fov", pi / 2}, {"camera/distortion/k1", -0.09}};
    EXPECT_TRUE(passesRules("camera", settings));
    settings["camera/distortion/k1"] = -0.2;
    EXPECT_THAT(onlyFinding("camera", settings, Severity::Error, "distortion-folds").message,
                testing::ContainsRegex("k1 is -0.2, .* from 0 to -0.09[45][0-9]?$"));
    settings["camera/distortion/k1"] = -0.01;
    settings["camera/distortion/k3"] = -0.5;
    const Finding finding = onlyFinding("camera", settings, Severity::Error, "distortion-folds");
    EXPECT_THAT(finding.keys, ElementsAre("camera/distortion/k3", "camera/distortion/k1"));
    EXPECT_THAT(finding.message, testing::EndsWith("with the other coefficients in proportion"));
}

TEST(SettingRules, IntrinsicsAreCompleteAndAgreeWithTheAngleToHalfAPercent) {
    EXPECT_TRUE(passesRules("camera", intrinsicsWith(160.7, pi / 2)));
    EXPECT_TRUE(passesRules("camera", intrinsicsWith(159.3, pi / 2)));
    Settings settings = intrinsicsWith(160.9, pi / 2);
    EXPECT_THAT(onlyFinding("camera", settings, Severity::Warning, "fov-intrinsics-mismatch").message,
                HasSubstr("fx is 160.9 px but horizontal_fov gives 160 px"));
    settings.erase("camera/horizontal_fov");
    EXPECT_TRUE(passesRules("camera", settings));
    settings.erase("camera/lens/intrinsics/cy");
    EXPECT_EQ(onlyFinding("camera", settings, Severity::Warning, "intrinsics-stale").keys.size(), 3U);
}

TEST(SettingRules, TextThatHoldsNumbersHasTheRightCount) {
    for (const auto& [type, key, valid, invalid] :
         {std::tuple{"camera", "camera/rectification", "1 0 0 0 1 0 0 0 1", "1 0 0 0 1 0 0 0"},
          {"camera", "camera/projection", "9 0 5 0 0 9 5 0 0 0 1 0", "0 0 5 0 0 9 5 0 0 0 1 0"},
          {"camera", "camera/distortion/center", "0.4 0.5", "0.4"},
          {"imu", "imu/orientation_reference_frame/custom_rpy", "0 0 1", "0 0 north"}}) {
        EXPECT_TRUE(passesRules(type, {{key, std::string(valid)}})) << key;
        EXPECT_THAT(onlyFinding(type, {{key, std::string(invalid)}}, Severity::Error, "value-invalid").keys,
                    ElementsAre(key));
    }
    EXPECT_THAT(onlyFinding("p3d", {{"xyz_offset", "1 2"s}}, Severity::Warning, "value-invalid").keys,
                ElementsAre("xyz_offset"));
}

TEST(SettingRules, EightBitsOfTemperatureNeedAWholeKelvinForEachCount) {
    EXPECT_TRUE(passesRules("thermal", {{"camera/image/format", "L8"s}, {"thermal/resolution", 1.0}}));
    onlyFinding("thermal", {{"camera/image/format", "L8"s}, {"thermal/resolution", 0.99}}, Severity::Warning,
                "thermal-range");
}

} // namespace
} // namespace rigsight
