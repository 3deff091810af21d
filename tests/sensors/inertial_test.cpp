#include "core/base/text.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/edits/sensors/sensor_edits.h"
#include "tests/support/edits.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

auto isNear(const std::vector<double>& expected) {
    return testing::Pointwise(testing::DoubleNear(1e-4), expected);
}

/// Facing its way round a circle of 2 m, at 1 rad/s. At π/2 s it is at (0, 2), heading along -X.
const std::string circling =
    "  - {model: rig, orbit: {radius: 2, period: 6.283185307179586}, heading: travel}\n";

std::string imuWith(const std::string& gyroNoise) {
    return rig("<sensor name='s' type='imu'><imu><angular_velocity><x><noise type='gaussian'>" + gyroNoise +
               "</noise></x></angular_velocity></imu></sensor>");
}

TEST(Imu, AtRestFeelsTheWorldsGravityInItsOwnAxes) {
    const auto m = measureWorld("<gravity>0 0 -3.7</gravity>" +
                                rig("<sensor name='s' type='imu'><pose>0 0 0 0 0.5 0</pose></sensor>"));
    EXPECT_THAT(numbersIn(m, "imu", "linear_acceleration"),
                isNear({-3.7 * std::sin(0.5), 0, 3.7 * std::cos(0.5)}));
    EXPECT_THAT(numbersIn(m, "imu", "orientation"), isNear({0, std::sin(0.25), 0, std::cos(0.25)}));
    const auto ned = measureWorld(rig("<sensor name='s' "
                                      "type='imu'><imu><orientation_reference_frame><localization>NED</"
                                      "localization></orientation_reference_frame></imu></sensor>"));
    const Eigen::Matrix3d nedFromSensor =
        Quaternion(numbersIn(ned, "imu", "orientation").data()).toRotationMatrix();
    EXPECT_TRUE(nedFromSensor.col(0).isApprox(Vec3::UnitY(), 1e-6)) << "it faces east";
    EXPECT_TRUE(nedFromSensor.col(2).isApprox(-Vec3::UnitZ(), 1e-6));
}

TEST(Imu, OnACircleFeelsTheTurnAndThePullOfItsOwnRadius) {
    const Scratch scratch;
    const Document document = openProject(
        scratch, rig("<sensor name='s' type='imu'><pose>0 -0.5 0 0 0 0</pose></sensor>"), circling);
    for (const double time : {0.0, 1.0, 5000.0}) {
        EXPECT_THAT(numbersIn(measureAt(document, time), "imu", "angular_velocity"), isNear({0, 0, 1}));
        EXPECT_THAT(numbersIn(measureAt(document, time), "imu", "linear_acceleration"),
                    isNear({0, 2.5, 9.8}));
    }
}

TEST(Imu, ASharpCornerShowsOnlyWithinOneReadingOfIt) {
    const Scratch scratch;
    const Document document =
        openProject(scratch, imuWith(""),
                    "  - {model: rig, waypoints: [[0, 0, 0], [2, 0, 0], [2, 2, 0], [2, 2, 2]], speed: 1}\n");
    for (const double time : {0.0, 1.96, 2.04, 3.96, 5.0}) {
        EXPECT_THAT(numbersIn(measureAt(document, time), "imu", "angular_velocity"), isNear({0, 0, 0}))
            << time;
        EXPECT_THAT(numbersIn(measureAt(document, time), "imu", "linear_acceleration"), isNear({0, 0, 9.8}))
            << time;
    }
}

TEST(Imu, NoiseIsNewEachTimeBiasIsDrawnOnceAndDriftIsGaussMarkov) {
    const Scratch scratch;
    const auto gyroOf = [&](const std::string& noise) {
        return [document = openProject(scratch, imuWith(noise), "")](double time, uint64_t seed) {
            return numbersIn(measureAt(document, time, {.seed = seed}), "imu", "angular_velocity").at(0);
        };
    };
    const auto over = [](const std::function<double(int)>& draw) {
        std::vector<double> values(2500);
        std::ranges::generate(values, [&, i = 0]() mutable { return draw(i++); });
        return statisticsOf(values);
    };
    const auto white = gyroOf("<stddev>0.02</stddev><precision>0.03</precision>");
    EXPECT_NEAR(over([&](int i) { return white(i * 0.01, 0); }).deviation / std::sqrt(0.0004 + 0.0009 / 12),
                1, 0.05);

    const auto biased = gyroOf("<bias_mean>0.3</bias_mean><bias_stddev>0.1</bias_stddev>");
    EXPECT_EQ(biased(0, 1), biased(9, 1));
    const Statistics bias = over([&](int seed) { return biased(0, seed); });
    EXPECT_NEAR(bias.mean, 0.3, 0.01);
    EXPECT_NEAR(bias.deviation / 0.1, 1, 0.05);

    // With τ = 8 s it settles at 0.05 √(8 / 2) = 0.1.
    const auto drifting =
        gyroOf("<dynamic_bias_stddev>0.05</dynamic_bias_stddev><dynamic_bias_correlation_time>8</"
               "dynamic_bias_correlation_time>");
    EXPECT_EQ(drifting(0, 3), 0);
    for (const double time : {0.5, 4.0, 100.0})
        EXPECT_NEAR(over([&](int seed) { return drifting(time, seed); }).deviation /
                        (0.1 * std::sqrt(1 - std::exp(-time / 4))),
                    1, 0.05)
            << time;
    EXPECT_NEAR(over([&](int seed) { return drifting(102, seed) - drifting(100, seed); }).deviation /
                    (0.1 * std::sqrt(2 - 2 * std::exp(-0.25))),
                1, 0.05);
}

TEST(Imu, SettingADeviationTurnsItsNoiseOn) {
    Document document = openText(Scratch(), worldOf(rig("<sensor name='s' type='imu'/>")));
    document.apply(editSensor(document, "rig::link::s", {{"imu/linear_acceleration/z/noise/stddev", "0.1"}}));
    EXPECT_THAT(document.sources().file(0).text(), testing::HasSubstr("<noise type='gaussian'>"));
}

TEST(TruePose, GivesPoseAndTwistInEachGenerationsSpelling) {
    const Scratch scratch;
    for (const auto& [plugin, rateTag] :
         {std::pair{"<plugin name='s' filename='libgazebo_ros_p3d.so'><bodyName>link</bodyName><xyzOffset>0 "
                    "0 1</xyzOffset></plugin>",
                    "updateRate"},
          {"<plugin name='s' filename='libgazebo_ros_p3d.so'><body_name>link</body_name><xyz_offset>0 0 "
           "1</xyz_offset></plugin>",
           "update_rate"},
          {"<plugin name='gz::sim::systems::OdometryPublisher' filename='x'><xyz_offset>0 0 "
           "1</xyz_offset></plugin>",
           "odom_publish_frequency"}}) {
        Document document =
            openProject(scratch, replaceAll(rig(""), "</model>", plugin + std::string("</model>")), circling);
        const Measurement m = Frame(document.snapshot().world, *document.assets(), {.time = pi / 2}, {})
                                  .measure(document.world().sensors.at(0));
        EXPECT_THAT(numbersIn(m, "odometry", "position"), isNear({0, 2, 1}));
        EXPECT_THAT(numbersIn(m, "odometry", "linear_velocity"), isNear({-2, 0, 0}));
        EXPECT_THAT(numbersIn(m, "odometry", "body_linear_velocity"), isNear({2, 0, 0}));
        EXPECT_THAT(numbersIn(m, "odometry", "angular_velocity"), isNear({0, 0, 1}));
        document.apply(editSensor(document, m.sensorId, {{"update_rate", "25"}}));
        EXPECT_THAT(changedLines(document),
                    testing::Contains(testing::HasSubstr(fmt::format("<{}>25<", rateTag))));
    }
}

TEST(TruePose, IsAddedAsAPluginAndRemovedWithoutATrace) {
    Document document = openText(Scratch(), "<robot name='r'>\n  <link name='base'/>\n</robot>\n", "r.urdf");
    document.apply(addSensor(document, linkIn(document, "base"), "truth", "p3d"));
    EXPECT_THAT(changedLines(document), testing::Contains(testing::HasSubstr("OdometryPublisher")));
    document.apply(removeEntity(document, sensorIn(document, "odometry")));
    EXPECT_FALSE(document.isModified());
}

} // namespace
} // namespace rigsight
