// Sensor parameters: parsing and formatting of values, defaults, repeated groups, and the tables of all
// kinds.

#include "core/base/random/rng.h"
#include "core/model/sensor.h"
#include "core/sensors/beam_sweep.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/lenses/pinhole_settings.h"
#include "core/sensors/noise/gps_noise.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

using testing::HasSubstr;

const SensorKind& kindNamed(std::string_view type) {
    return *kindForType(type, false);
}

TEST(ParameterValues, ANumberMayEqualItsLimitsAfterScaling) {
    const Param range{.key = "range", .unit = Unit::Metre, .min = 1, .max = 5};
    EXPECT_EQ(parseSetting(range, " 1 ").value, Setting(1.0));
    EXPECT_EQ(parseSetting(range, "5").value, Setting(5.0));
    EXPECT_EQ(parseSetting(range, "10", 0.25).value, Setting(2.5));
    EXPECT_EQ(parseSetting(range, "0.999").problem, "range is '0.999', which is not from 1 to 5 m");
    EXPECT_FALSE(parseSetting(range, "5.001").value);
    EXPECT_FALSE(parseSetting({.key = "any"}, "inf").value);
    EXPECT_EQ(parseSetting({.key = "n", .min = 0}, "-1").problem, "n is '-1', which is not at least 0");
    EXPECT_EQ(Param().rangeText(), "");
}

TEST(ParameterValues, AnIntegerHasNoFraction) {
    const Param count{.key = "count", .type = ParamType::Integer};
    EXPECT_EQ(parseSetting(count, "1e3").value, Setting(1000.0));
    EXPECT_EQ(parseSetting(count, "2.5").problem, "count is '2.5', which is not a whole number");
}

TEST(ParameterValues, AnAngleThatFitsAsDegreesGetsAHint) {
    const Param angle{.key = "fov", .unit = Unit::Radian, .min = 0.5, .max = 3};
    EXPECT_THAT(parseSetting(angle, "90").problem, testing::EndsWith("; for 90 degrees, write 1.5708"));
    for (const char* text : {"20", "180"})
        EXPECT_THAT(parseSetting(angle, text).problem, testing::EndsWith("from 0.5 to 3 rad"));
}

TEST(ParameterValues, AChoiceIsFoundByAnyCaseOrAlias) {
    const Param format{.key = "format",
                       .type = ParamType::Choice,
                       .choices = {{"L8", "Grey", {"L_INT8"}}, {"RGB", "Colour"}}};
    EXPECT_EQ(parseSetting(format, "rgb").value, Setting(std::string("RGB")));
    EXPECT_EQ(parseSetting(format, "l_int8").value, Setting(std::string("L8")));
    EXPECT_EQ(parseSetting(format, "Grey").problem, "format is 'Grey', which is not one of L8, RGB");
}

TEST(ParameterValues, APoseIsSixNumbersWithinTenThousandKilometres) {
    const Param pose{.key = "pose", .type = ParamType::Pose};
    EXPECT_EQ(parseSetting(pose, "-1e7 2 3 0 0 1").value, Setting(std::vector<double>{-1e7, 2, 3, 0, 0, 1}));
    EXPECT_THAT(parseSetting(pose, "-10000001 0 0 0 0 0").problem, HasSubstr("10,000 km"));
    EXPECT_FALSE(parseSetting(pose, "1 2 3 4 5").value);
    EXPECT_FALSE(parseSetting(pose, "1 2 3 4 5 6 7").value);
}

TEST(ParameterValues, AFlagIsTrueOrFalse) {
    const Param flag{.key = "on", .type = ParamType::Flag};
    EXPECT_EQ(parseSetting(flag, "0").value, Setting(false));
    EXPECT_EQ(parseSetting(flag, "yes").problem, "on is 'yes', which is not true or false");
}

TEST(ParameterValues, UnitsAreConvertedAndPlainNumbersKeepTheirSpelling) {
    EXPECT_EQ(withoutUnits({.unit = Unit::Metre}, " 26mm "), "0.026");
    EXPECT_EQ(withoutUnits({.unit = Unit::Metre}, "1.500"), "1.500");
    EXPECT_EQ(withoutUnits({.unit = Unit::Metre}, "far"), "far");
    EXPECT_EQ(withoutUnits({.type = ParamType::Text, .unit = Unit::Metre}, " 26mm"), "26mm");
    EXPECT_EQ(withoutUnits({.type = ParamType::Pose}, "1cm  2.0 3cm 90deg 0 180deg"),
              "0.01 2.0 0.03 1.5707963 0 3.1415927");
}

TEST(ParameterTables, EveryDefaultIsValidAndSurvivesFormatting) {
    const Settings unset;
    for (const SensorKind& kind : sensorKinds()) {
        const Config config(kind, unset);
        for (const Param& param : kind.params) {
            const std::string text = formatSetting(config.value(param.key));
            const ParsedSetting parsed = parseSetting(param, text);
            ASSERT_TRUE(parsed.value) << kind.name << ": " << parsed.problem;
            EXPECT_EQ(formatSetting(*parsed.value), text);
        }
        for (const Rule& rule : kind.rules)
            EXPECT_FALSE(rule(config)) << kind.name;
    }
}

TEST(ParameterTables, RowsAreUniqueAndDescribedAndReferOnlyToKeysOfTheSameKind) {
    for (const SensorKind& kind : sensorKinds()) {
        for (const Param& param : kind.params) {
            EXPECT_EQ(kind.findParam(param.key), &param) << kind.name << ": " << param.key;
            EXPECT_FALSE(param.label.empty() || param.group.empty() || param.help.empty()) << param.key;
            for (const std::string& other : {param.overriddenBy, param.needs.first})
                EXPECT_TRUE(other.empty() || kind.findParam(other)) << kind.name << ": " << other;
        }
    }
}

TEST(ParameterTables, ATypeNamesItsKindAndClassicsDepthCameraHasColour) {
    EXPECT_EQ(kindNamed("gpu_ray").name, "gpu_lidar");
    EXPECT_EQ(kindNamed("depth").name, "depth_camera");
    EXPECT_EQ(kindForType("depth", true)->name, "rgbd_camera");
    EXPECT_EQ(kindForType("", true), nullptr);
    EXPECT_EQ(kindForType("radar", false), nullptr);
    EXPECT_FALSE(kindOf({.type = "radar"}).measure);
    EXPECT_EQ(libraryOfKind("camera"), "");
}

TEST(ParameterTables, ClassicStoresLidarAndGpsSettingsUnderItsOwnTags) {
    const auto classicPath = [](const char* type, const char* key) {
        return kindNamed(type).findParam(key)->spellingFor(Dialect::Classic).path;
    };
    EXPECT_EQ(classicPath("lidar", "lidar/range/max"), "ray/range/max");
    EXPECT_EQ(classicPath("lidar", "update_rate"), "update_rate");
    EXPECT_EQ(classicPath("gps", "navsat/position_sensing/vertical/noise/mean"),
              "gps/position_sensing/vertical/noise/mean");
    EXPECT_EQ(classicPath("camera", "camera/triggered"), "");
}

TEST(ParameterTables, OnlyAGpssHorizontalLengthsDependOnTheSimulator) {
    EXPECT_TRUE(isHorizontalGpsLength("navsat/position_sensing/horizontal/noise/stddev"));
    EXPECT_FALSE(isHorizontalGpsLength("navsat/position_sensing/vertical/noise/stddev"));
    EXPECT_FALSE(isHorizontalGpsLength("navsat/position_sensing/horizontal/noise/@type"));
    EXPECT_FALSE(
        isHorizontalGpsLength("navsat/position_sensing/horizontal/noise/dynamic_bias_correlation_time"));
}

TEST(Configs, EachCameraOfAMulticameraHasItsOwnKeysAndSharesTheRest) {
    const Settings settings{{"camera/clip/far", 5.0}, {"camera[2]/clip/near", 2.0}, {"update_rate", 9.0}};
    const Config second(kindNamed("multicamera"), settings, 1);
    EXPECT_EQ(second.number("camera/clip/near"), 2);
    EXPECT_EQ(second.number("camera/clip/far"), 100);
    EXPECT_EQ(second.number("update_rate"), 9);
    EXPECT_FALSE(second.stated("camera/clip/far"));
    EXPECT_TRUE(second.forRepeat(0).stated("camera/clip/far"));
    EXPECT_THROW(second.number("lidar/range/max"), std::logic_error);

    const SensorKind kind{.params = {{.key = "eye/size"}, {.key = "eyelid"}}, .repeated = "eye"};
    std::vector<std::string> keys;
    for (const Field& field : fieldsOf(kind, 3))
        keys.push_back(field.key);
    EXPECT_THAT(keys, testing::ElementsAre("eye/size", "eyelid", "eye[2]/size", "eye[3]/size"));
}

TEST(Configs, DerivedLensValuesFollowFromTheImageAndTheAngle) {
    const Settings settings{
        {"camera/image/width", 800.0}, {"camera/image/height", 600.0}, {"camera/horizontal_fov", pi / 2}};
    const Config config(kindNamed("camera"), settings);
    EXPECT_NEAR(config.number("camera/lens/intrinsics/fy"), 400, 1e-9);
    EXPECT_EQ(config.number("camera/lens/intrinsics/cx"), 400);
    EXPECT_EQ(config.number("camera/lens/intrinsics/cy"), 300);
    EXPECT_NEAR(config.number("camera/vertical_fov"), 2 * std::atan(0.75), 1e-6);
    EXPECT_NEAR(config.number("camera/diagonal_fov"), 2 * std::atan(1.25), 1e-6);
    EXPECT_NEAR(config.number("camera/focal_length"), 400 * 3e-6, 1e-12);
}

TEST(Configs, AnAngleComesBackFromItsFocalLengthInEveryLensModel) {
    Rng rng(2);
    for (const std::string model : {"perspective", "fisheye", "wide_angle", "equirectangular"}) {
        for (int round = 0; round < 10; ++round) {
            const double angle = rng.between(0.1, 3);
            const Settings settings{{"camera/lens/model", model}, {"camera/horizontal_fov", angle}};
            const Config config(kindNamed("camera"), settings);
            EXPECT_NEAR(angleFromFocal(config, focalFromAngle(config)), angle, 1e-6) << model;
        }
    }
}

TEST(Configs, AThermalCamerasRangeFollowsItsBitDepth) {
    Settings settings;
    const Config config(kindNamed("thermal"), settings);
    EXPECT_DOUBLE_EQ(config.number("thermal/max_temp"), 655.35);
    settings["camera/image/format"] = std::string("L8");
    EXPECT_DOUBLE_EQ(config.number("thermal/max_temp"), 3 * 255);
}

TEST(Configs, ASweepIncludesBothEndsAndASingleSampleIsNotMultiplied) {
    const auto sweepOf = [](double samples, double resolution) {
        const Settings settings{{"lidar/scan/vertical/samples", samples},
                                {"lidar/scan/vertical/resolution", resolution},
                                {"lidar/scan/vertical/min_angle", -1.0},
                                {"lidar/scan/vertical/max_angle", 2.0}};
        const Sweep sweep({kindNamed("lidar"), settings}, "vertical");
        return std::pair(sweep.count, sweep.step());
    };
    EXPECT_EQ(sweepOf(2, 2), std::pair(4.0, 1.0));
    EXPECT_EQ(sweepOf(2, 0), std::pair(2.0, 3.0));
    EXPECT_EQ(sweepOf(1, 5), std::pair(1.0, 0.0));
    EXPECT_EQ(sweepOf(4, 0.1), std::pair(1.0, 0.0));
}

TEST(Configs, ASonarsFanPointsDownAndEndsAtItsRim) {
    const Settings settings{{"sonar/max", 2.0}, {"sonar/radius", 2.0}};
    const AngularRange fan = kindNamed("sonar").fan({kindNamed("sonar"), settings});
    EXPECT_EQ(fan.azimuths, std::pair(-pi, pi));
    EXPECT_DOUBLE_EQ(fan.elevations.first, -pi / 2);
    EXPECT_DOUBLE_EQ(fan.elevations.second, -pi / 4);
    EXPECT_EQ(fan.farthest, 2);
}

TEST(Configs, PinholeSettingsRemoveDistortionAndKeepTheCameraMatrix) {
    EXPECT_TRUE(pinholeSettingsFor({.kind = "camera"}).empty());
    EXPECT_TRUE(pinholeSettingsFor({.kind = "imu"}).empty());
    for (const Settings& own : {Settings{{"camera/distortion/k1", 0.1}, {"camera/distortion/p2", 0.01}},
                                Settings{{"camera/lens/model", std::string("fisheye")}},
                                Settings{{"camera/lens/intrinsics/s", 3.0}}}) {
        Settings changed = pinholeSettingsFor({.kind = "camera", .settings = own});
        changed.insert(own.begin(), own.end());
        Calibration expected = lensOf({kindNamed("camera"), own})->calibration();
        expected.skew = 0;
        const auto pinhole = lensOf({kindNamed("camera"), changed});
        EXPECT_TRUE(pinhole->keepsLinesStraight());
        EXPECT_EQ(pinhole->calibration().cameraMatrix(), expected.cameraMatrix());
    }
}

} // namespace
} // namespace rigsight
