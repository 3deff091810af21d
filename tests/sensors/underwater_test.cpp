#include "core/export/export_files.h"
#include "tests/support/edits.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

const std::string seaAtTen = own("water", "<surface>10</surface><density>1000</density>");

double fieldOf(const Measurement& measurement, std::string_view name) {
    const auto& fields = std::get<RecordReading>(measurement.readings.front().data).fields;
    const Setting& value =
        std::ranges::find_if(fields, [&](const auto& field) { return field.first == name; })->second;
    return std::holds_alternative<bool>(value) ? static_cast<double>(std::get<bool>(value))
                                               : std::get<double>(value);
}

std::string posedSensor(const std::string& type, const std::string& pose, const std::string& inside = "") {
    return rig(fmt::format("<sensor name='s' type='{}'><pose>{}</pose>{}</sensor>", type, pose, inside));
}

// The 1976 standard atmosphere's own table has 89,876 Pa at 1 km.
TEST(Pressure, IsTheStandardAtmosphereAndTheWeightOfTheWater) {
    EXPECT_NEAR(fieldOf(measureWorld(posedSensor("air_pressure", "0 0 1000 0 0 0")), "pressure"), 89876, 1);
    const auto deep =
        measureWorld(own("water", "<density>1000</density>") + posedSensor("air_pressure", "0 0 -12 0 0 0"));
    EXPECT_NEAR(fieldOf(deep, "pressure"), 101325 + 1000 * 9.8 * 12, 1e-3);
    EXPECT_NEAR(fieldOf(deep, "depth"), 12, 1e-9);
}

TEST(Pressure, HasTheStatedNoise) {
    const Scratch scratch;
    const Document document =
        openProject(scratch,
                    posedSensor("air_pressure", "0 0 0 0 0 0",
                                "<air_pressure><pressure><noise "
                                "type='gaussian'><stddev>20</stddev></noise></pressure></air_pressure>"),
                    "");
    std::vector<double> readings(400);
    for (uint64_t number = 0; double& reading : readings)
        reading = fieldOf(measureAt(document, 0, {.number = number++}), "pressure");
    EXPECT_NEAR(statisticsOf(readings).mean, 101325, 4);
    EXPECT_NEAR(statisticsOf(readings).deviation, 20, 3);
}

TEST(Altimeter, MeasuresFromWhereItStarts) {
    const Scratch scratch;
    const Document document =
        openProject(scratch, posedSensor("altimeter", "0 0 1 0 0 0"),
                    "  - {model: rig, waypoints: [[0, 0, 2], [30, 0, 42]], speed: 5, heading: fixed}\n");
    const Measurement later = measureAt(document, 2);
    EXPECT_NEAR(fieldOf(later, "vertical_position"), 8, 1e-6);
    EXPECT_NEAR(fieldOf(later, "vertical_velocity"), 4, 1e-6);
    EXPECT_NEAR(fieldOf(later, "vertical_reference"), 3, 1e-6);
}

// At 45° on WGS 84, a degree is 111,132 m northwards and 78,847 m eastwards.
TEST(NavSat, FollowsTheEllipsoidAndHasNoFixUnderWater) {
    const auto globe = [](int heading) {
        return fmt::format(
            "<spherical_coordinates><latitude_deg>45</latitude_deg><longitude_deg>7</"
            "longitude_deg><elevation>200</elevation><heading_deg>{}</heading_deg></spherical_coordinates>",
            heading);
    };
    const auto fix = measureWorld(globe(0) + posedSensor("navsat", "50 100 3 0 0 0"));
    EXPECT_NEAR(fieldOf(fix, "latitude"), 45 + 100 / 111132.0, 1e-7);
    EXPECT_NEAR(fieldOf(fix, "longitude"), 7 + 50 / 78847.0, 1e-7);
    EXPECT_NEAR(fieldOf(fix, "altitude"), 203, 2e-3);
    EXPECT_NEAR(fieldOf(measureWorld(globe(90) + posedSensor("gps", "100 0 0 0 0 0")), "latitude"),
                45 + 100 / 111132.0, 1e-7);
    EXPECT_EQ(fieldOf(measureWorld(seaAtTen + posedSensor("navsat", "0 0 9.6 0 0 0")), "has_fix"), 1);
    EXPECT_EQ(fieldOf(measureWorld(seaAtTen + posedSensor("navsat", "0 0 9.4 0 0 0")), "has_fix"), 0);
}

TEST(Magnetometer, FeelsTheWorldsFieldInItsOwnAxes) {
    const auto m = measureWorld("<magnetic_field>1e-5 2e-5 -4e-5</magnetic_field>" +
                                posedSensor("magnetometer", "0 0 0 0 0 1.5707963267948966"));
    EXPECT_THAT(numbersIn(m, "magnetometer", "magnetic_field"),
                testing::Pointwise(testing::DoubleNear(1e-12), {2e-5, -1e-5, -4e-5}));
}

TEST(Dvl, GivesItsOwnVelocityAndItsHeightOverTheBottom) {
    const Scratch scratch;
    const std::string dvl = rig(
        "<sensor name='s' type='custom' gz:type='dvl'><pose>0 0 0 0 0 1.5707963267948966</pose></sensor>");
    const Document document =
        openProject(scratch, prop("bed", "0 0 -3.5 0 0 0", boxOf("20 20 1")) + dvl,
                    "  - {model: rig, waypoints: [[0, 0, 0], [100, 0, 0]], speed: 2}\n");
    const Measurement over = measureAt(document, 1);
    EXPECT_THAT(numbersIn(over, "dvl", "velocity"),
                testing::Pointwise(testing::DoubleNear(1e-6), {0.0, -2.0, 0.0}));
    EXPECT_THAT(
        numbersIn(over, "dvl", "ranges"),
        testing::AllOf(testing::SizeIs(4), testing::Each(testing::DoubleNear(3 / std::cos(pi / 6), 1e-4))));
    EXPECT_NEAR(fieldOf(over, "altitude"), 3, 1e-4);
    EXPECT_EQ(fieldOf(measureAt(document, 20), "bottom_lock"), 0);
    EXPECT_THAT(numbersIn(measureAt(document, 20), "dvl", "velocity"), testing::Each(testing::IsNan()));
}

TEST(Water, DimsEachColourByTheWetPartOfTheRange) {
    const auto centreUnder = [](double surface, const std::string& pose) {
        return imageOf<Rgb8>(
                   measureWorld(
                       own("water", fmt::format("<surface>{}</surface><attenuation>0.5 0.2 "
                                                "0.1</attenuation><backscatter>0 0.1 0.3</backscatter>",
                                                surface)) +
                       wallAt(4, glowing("1 1 1")) +
                       prop("bed", "0 0 -4.5 0 0 0", boxOf("3 3 1"), glowing("1 1 1")) +
                       rig(sensorXml("s", "camera", "", "<pose>" + pose + "</pose>"))),
                   "rgb")
            .at(50, 40);
    };
    for (const auto& [pixel, metres] :
         {std::pair{centreUnder(10, "0 0 0 0 0 0"), 4.0}, {centreUnder(-1, "0 0 0 0 1.5708 0"), 3.0}}) {
        EXPECT_NEAR(pixel.r, srgbLevel(std::exp(-0.5 * metres)), 1);
        EXPECT_NEAR(pixel.g, srgbLevel(0.1 + 0.9 * std::exp(-0.2 * metres)), 1);
        EXPECT_NEAR(pixel.b, srgbLevel(0.3 + 0.7 * std::exp(-0.1 * metres)), 1);
    }
}

} // namespace
} // namespace rigsight
