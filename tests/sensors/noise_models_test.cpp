// The exact parts of the noise models: means, clipping, rounding, and how Gazebo's faults change them.

#include "core/sensors/depth/depth_params.h"
#include "core/sensors/kinds.h"
#include "core/sensors/noise/gaussian_noise.h"
#include "core/sensors/noise/thermal_device.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::ElementsAre;

/// Returns the X field, in teslas, that a magnetometer with this noise reads where the true field is 1.
double noisyField(const std::string& noise, const FrameOptions& options = {}) {
    const Measurement measurement =
        measureWorld("<magnetic_field>1 0 0</magnetic_field>" +
                         rig("<sensor name='s' type='magnetometer'><magnetometer><x><noise type='gaussian'>" +
                             noise + "</noise></x></magnetometer></sensor>"),
                     options);
    return numbersIn(measurement, "magnetometer", "magnetic_field").at(0);
}

/// Returns the grey levels of a thermal camera's display image for one row of temperatures.
std::vector<int> displayedLevels(const std::string& gain, const std::vector<float>& temperatures) {
    const Settings settings{{"thermal/gain", gain}, {"thermal/min_temp", 200.0}, {"thermal/max_temp", 455.0}};
    Image<float> kelvin(static_cast<int>(temperatures.size()), 1);
    std::ranges::copy(temperatures, kelvin.data());
    const ImageReading display = displayOf({*kindForType("thermal", false), settings}, kelvin).value();
    std::vector<int> levels(temperatures.size());
    std::ranges::transform(display.as<Rgb8>().pixels(), levels.begin(), &Rgb8::g);
    return levels;
}

TEST(ImageNoise, TheMeanIsAFractionOfFullScaleAndLevelsAreClipped) {
    Image<uint8_t> grey(2, 1, 10);
    grey[1] = 250;
    GaussianNoise{0.2F, 0, 1}.addTo(grey);
    EXPECT_THAT(grey.pixels(), ElementsAre(61, 255));
    Image<uint16_t> deep(2, 1, 10);
    deep[1] = 20000;
    GaussianNoise{-0.2F, 0, 1}.addTo(deep);
    EXPECT_THAT(deep.pixels(), ElementsAre(0, 20000 - 13107));
    Image<float> metres(2, 1, 3);
    metres[1] = -INFINITY;
    GaussianNoise{0.5F, 0, 1}.addTo(metres);
    EXPECT_THAT(metres.pixels(), ElementsAre(3.5F, -INFINITY));
}

TEST(ImageNoise, APowerKeepsTheSignOfEachDraw) {
    for (const bool sameInAllChannels : {false, true}) {
        Image<Rgb8> image(1, 1, {100, 150, 200});
        GaussianNoise{-0.4F, 0, 1, sameInAllChannels, 2}.addTo(image);
        EXPECT_EQ(image[0], (Rgb8{59, 109, 159})); // 0.4² of 255 is 40.8
    }
}

TEST(ImageNoise, EveryPixelGetsADrawOfItsOwnWhateverTheImagesSize) {
    Image<float> small(700, 1, 0);
    Image<float> large(700, 2, 0);
    GaussianNoise{0, 1, 9}.addTo(small);
    GaussianNoise{0, 1, 9}.addTo(large);
    EXPECT_TRUE(std::ranges::equal(small.pixels(), large.pixels().first(700)));
    EXPECT_EQ(std::set(large.pixels().begin(), large.pixels().end()).size(), large.size());
}

TEST(ValueNoise, MeanAndBiasAddUpBeforeRounding) {
    const std::string offsets = "<mean>0.2</mean><bias_mean>0.07</bias_mean>";
    EXPECT_DOUBLE_EQ(noisyField(offsets), 1.27);
    EXPECT_DOUBLE_EQ(noisyField(offsets + "<precision>0.1</precision>"), 1.3);
    EXPECT_DOUBLE_EQ(noisyField(offsets, {.measure = {.noise = false}}), 1);
}

TEST(ValueNoise, OnlyGazeboGivesTheBiasARandomSign) {
    std::set<double> own;
    std::set<double> imitated;
    for (uint64_t seed = 0; seed < 8; ++seed) {
        own.insert(noisyField("<bias_mean>0.5</bias_mean>", {.seed = seed}));
        imitated.insert(noisyField("<bias_mean>0.5</bias_mean>",
                                   {.seed = seed, .measure = {.as = findTarget("harmonic")}}));
    }
    EXPECT_THAT(own, ElementsAre(1.5));
    EXPECT_THAT(imitated, ElementsAre(0.5, 1.5));
}

TEST(RangeNoise, ANoisyRangeStaysWithinTheLimitsAndAMissStaysAMiss) {
    const auto rangeOf = [](double wall, double mean) {
        const std::string lidar = fmt::format(
            "<sensor name='s' "
            "type='gpu_lidar'><lidar><scan><horizontal><samples>1</samples></horizontal></scan>"
            "<range><min>1</min><max>3</max></range><noise><mean>{}</mean></noise></lidar></sensor>",
            mean);
        return (*measureWorld(wallAt(wall) + rig(lidar)).get<ScanReading>("ranges").ranges)[0];
    };
    EXPECT_FLOAT_EQ(rangeOf(2, 0.25), 2.25F);
    EXPECT_EQ(rangeOf(2, 5), 3);
    EXPECT_EQ(rangeOf(2, -5), 1);
    EXPECT_EQ(rangeOf(4, -2), INFINITY);
    EXPECT_EQ(rangeOf(0.5, 2), -INFINITY);
}

TEST(DepthDeviation, AddsTheErrorsOfTheDeviceTheNoiseAndRoundingInQuadrature) {
    const auto deviationAt = [](double metres, const std::string& model, Settings settings = {}) {
        settings["camera/depth/model"] = model;
        return depthDeviationAt({*kindForType("depth", false), settings}, metres);
    };
    EXPECT_EQ(deviationAt(2, "ideal"), 0);
    EXPECT_DOUBLE_EQ(deviationAt(2, "time_of_flight", {{"camera/noise/stddev", 0.003}}), 0.005);
    EXPECT_NEAR(deviationAt(2.4, "kinect"), 0.0012 + 0.0019 * 4, 1e-8);
    EXPECT_DOUBLE_EQ(
        deviationAt(2, "stereo",
                    {{"camera/lens/intrinsics/fx", 400.0}, {"camera/depth/disparity_step", 0.6}}),
        2 * 2 * 0.2 / (400 * 0.05));
    EXPECT_DOUBLE_EQ(deviationAt(2, "ideal", {{"camera/depth/encoding", std::string("16UC1")}}),
                     0.001 / std::sqrt(12));
}

TEST(ThermalGain, MapsTheLimitsTheFramesRangeOrTheRanksToTheLevels) {
    EXPECT_THAT(displayedLevels("fixed", {200, 300, 455}), ElementsAre(0, 100, 255));
    EXPECT_THAT(displayedLevels("linear", {300, 310, 350}), ElementsAre(0, 51, 255));
    EXPECT_THAT(displayedLevels("linear", {300, 300}), ElementsAre(0, 0));
    EXPECT_THAT(displayedLevels("equalised", {300, 301, 301, 301, 302, 400}),
                ElementsAre(0, 85, 85, 85, 170, 255));
}

} // namespace
} // namespace rigsight
