// A lidar's timing, returns and scan patterns, against geometry.

#include "tests/support/datasets.h"
#include "tests/support/verbs.h"

#include <fmt/core.h>

#include <set>

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

std::string sweepXml(const std::string& axis, int samples, double first, double last) {
    return fmt::format(
        "<{0}><samples>{1}</samples><min_angle>{2}</min_angle><max_angle>{3}</max_angle></{0}>", axis,
        samples, first, last);
}

std::string lidarWith(const std::string& scan, const std::string& device) {
    return rig("<sensor name='s' type='gpu_lidar'><update_rate>10</update_rate><lidar><scan>" + scan +
               "</scan><range><min>0.1</min><max>200</max></range>" + own("lidar", device) +
               "</lidar></sensor>");
}

/// Column c looks c - 180 degrees to the left.
const std::string wholeTurn = sweepXml("horizontal", 360, -pi, pi - degree);
const std::string straightAhead = sweepXml("horizontal", 4000, 0, 0);

const CloudReading& cloudOf(const Measurement& measurement, const std::string& name = "points") {
    return measurement.get<CloudReading>(name);
}

Measurement sweptWhile(const std::string& mover, const std::string& from, const std::string& to,
                       const std::string& sweep) {
    const Scratch scratch;
    return measureAt(
        openProject(scratch, wallAt(10) + lidarWith(wholeTurn, "<sweep>" + sweep + "</sweep>"),
                    fmt::format("  - model: {}\n    heading: fixed\n    keyframes: [{{time: 0, pose: {}}}, "
                                "{{time: 2, pose: {}}}]\n",
                                mover, from, to)),
        1);
}

TEST(LidarSweep, EachPointIsMeasuredFromWhereTheSensorWasAtItsOwnTime) {
    for (const std::string sweep : {"counterclockwise", "clockwise"}) {
        const Measurement driving = sweptWhile("rig", "-5 0 0 0 0 0", "5 0 0 0 0 0", sweep);
        const Measurement turning = sweptWhile("rig", "0 0 0 0 0 -1", "0 0 0 0 0 1", sweep);
        const Measurement approached = sweptWhile("wall", "12.5 0 0 0 0 0", "8.5 0 0 0 0 0", sweep);
        for (int column = 140; column < 220; ++column) {
            const double time = (sweep == "clockwise" ? 359 - column : column) / 3600.0;
            const double azimuth = (column - 180) * degree;
            EXPECT_NEAR(cloudOf(driving).times.at(column), time, 1e-6);
            EXPECT_NEAR((*cloudOf(driving).points)[column].x(), 10 - 5 * time, 2e-3) << column;
            EXPECT_NEAR((*cloudOf(turning).points)[column].norm(), 10 / std::cos(azimuth + time), 2e-3);
            // Other things move in steps of up to 2 cm.
            EXPECT_NEAR((*cloudOf(approached).points)[column].x(), 10 - 2 * time, 0.0101) << column;
        }
    }
    const Measurement instant = sweptWhile("rig", "-5 0 0 0 0 0", "5 0 0 0 0 0", "instant");
    EXPECT_THAT(cloudOf(instant).times, testing::IsEmpty());
    EXPECT_NEAR((*cloudOf(instant).points)[200].x(), 10, 1e-4);
}

TEST(LidarReturns, IntensityFollowsReflectanceAngleAndRange) {
    const auto intensityAt = [](double metres, const std::string& kind, int column) {
        return (*cloudOf(measureWorld(wallAt(metres, coloured("0.4 0.4 0.4 1")) +
                                          lidarWith(wholeTurn, "<intensity>" + kind +
                                                                   "</intensity><dark_range>20</dark_range>"),
                                      {.measure = {.noise = false}}))
                     .intensities)[column];
    };
    EXPECT_NEAR(intensityAt(5, "reflectivity", 180), 40, 0.01);
    EXPECT_NEAR(intensityAt(15, "reflectivity", 240), 20, 0.01);
    EXPECT_NEAR(intensityAt(80, "signal", 180) / intensityAt(160, "signal", 180), 4, 0.05);
}

TEST(LidarReturns, HalfOfThemDropOutAtTheRangeThatTheirReflectivityAllows) {
    const auto returned = [](double metres, const std::string& grey) {
        const Measurement m = measureWorld(wallAt(metres, coloured(fmt::format("{0} {0} {0} 1", grey))) +
                                           lidarWith(straightAhead, "<dark_range>40</dark_range>"));
        return static_cast<double>(std::ranges::count_if(cloudOf(m).points->pixels(),
                                                         [](const Vec3f& p) { return p.allFinite(); })) /
               4000;
    };
    EXPECT_EQ(returned(15, "0.1"), 1);
    EXPECT_NEAR(returned(40, "0.1"), 0.5, 0.03);
    EXPECT_LT(returned(90, "0.1"), 0.01);
    EXPECT_GT(returned(60, "0.9"), 0.999);
}

TEST(LidarReturns, AWideBeamOnAnOutlineReturnsFromBothSurfaces) {
    const auto measureWith = [](const std::string& returns) {
        return measureWorld(wallAt(10, coloured("0.9 0.9 0.9 1")) +
                            prop("card", "5.005 -2 0 0 0 0", boxOf("0.01 4 4"), coloured("0.1 0.1 0.1 1")) +
                            lidarWith(sweepXml("horizontal", 3, -0.1, 0.1),
                                      "<divergence>0.004</divergence><returns>" + returns + "</returns>"));
    };
    for (const auto& [returns, metres] : {std::pair{"first", 5}, {"last", 10}, {"strongest", 10}})
        EXPECT_NEAR((*cloudOf(measureWith(returns)).points)[1].x(), metres, 1e-3) << returns;
    const Measurement dual = measureWith("dual");
    const Image<Vec3f>& second = *cloudOf(dual, "second_points").points;
    EXPECT_NEAR((*cloudOf(dual).points)[1].x(), 10, 1e-3);
    EXPECT_NEAR(second[1].x(), 5, 1e-3);
    EXPECT_TRUE(second[0].hasNaN() && second[2].hasNaN());
}

TEST(LidarPatterns, StayInTheirFieldOfViewAndFillItOverTime) {
    std::string room;
    for (const std::string place : {"5 0", "0 5", "-5 0", "0 -5"})
        room += prop("wall " + place, place + " 0 0 0 0", boxOf(place[0] == '0' ? "20 1 20" : "1 20 20"));
    for (const auto& [pattern, reach] : {std::pair{"rosette", 0.6}, {"spiral", pi}}) {
        const Scratch scratch;
        const Document document = openProject(
            scratch,
            room + lidarWith(sweepXml("horizontal", 100, -reach, reach * 0.98) +
                                 sweepXml("vertical", 50, -0.5, 0.5),
                             fmt::format("<pattern>{}</pattern><sweep>clockwise</sweep>", pattern)),
            "");
        std::set<std::pair<int64_t, int64_t>> cells;
        std::vector<double> filled;
        for (int sweep = 0; sweep < 5; ++sweep) {
            const Measurement m = measureAt(document, sweep / 10.0);
            ASSERT_EQ(cloudOf(m).points->size(), 5000U);
            for (const Vec3f& point : cloudOf(m).points->pixels()) {
                const Vec2 angles(std::atan2(point.y(), point.x()), std::asin(point.z() / point.norm()));
                ASSERT_TRUE(std::abs(angles.x()) < reach + 0.01 && std::abs(angles.y()) < 0.501) << pattern;
                cells.emplace(std::llround(angles.x() / reach * 200), std::llround(angles.y() * 400));
            }
            filled.push_back(static_cast<double>(cells.size()));
        }
        EXPECT_GT(filled.back() / filled.front(), 4) << pattern;
    }
}

class LidarVerbs : public VerbTest {
protected:
    /// Returns the azimuth and the elevation of each ring's point in a column, in degrees.
    std::vector<float> anglesOfColumn(int column) {
        const Measurement m = measure(openToRender(world), "s");
        std::vector<float> angles;
        for (int ring = 0; ring < cloudOf(m).points->height(); ++ring) {
            const Vec3f point = cloudOf(m).points->at(column, ring).normalized();
            for (const double angle : {std::atan2(point.y(), point.x()), std::asin(point.z())})
                angles.push_back(static_cast<float>(angle / degree));
        }
        return angles;
    }

    fs::path world = scratch.write("world.sdf", worldOf(wallAt(10) + lidarWith(wholeTurn, "")));
};

TEST_F(LidarVerbs, ReadOustersAndVelodynesBeamTables) {
    const std::string beams = R"("beam_altitude_angles": [7, 1, -2], "beam_azimuth_angles": [3, -1, 0])";
    for (const std::string& text :
         {"{" + beams + R"(, "lidar_mode": "512x20"})",
          "{\r\n\t\"beam_intrinsics\": {" + beams + R"(}, "config_params": {"lidar_mode": "512x20"}})"}) {
        run({"set", world, "--sensor", "s", "--calibration", scratch.write("os1.json", text)});
        EXPECT_THAT(anglesOfColumn(256),
                    testing::Pointwise(FloatNear(1e-3), {0.F, -2.F, 1.F, 1.F, -3.F, 7.F}));
        EXPECT_THAT(scratch.read("world.sdf"), HasSubstr("<update_rate>20<"));
    }
    run({"set", world, "--sensor", "s", "--calibration",
         scratch.write("vlp.yaml", "lasers:\n- {laser_id: 0, vert_correction: 0.174533, rot_correction: "
                                   "0.0349066}\n- {laser_id: 1, vert_correction: -0.0872665}\n")});
    EXPECT_THAT(anglesOfColumn(256), testing::Pointwise(FloatNear(1e-3), {0.F, -5.F, 2.F, 10.F}));

    const std::string before = scratch.read("world.sdf");
    EXPECT_THAT(refusal(1, {"set", world, "--sensor", "s", "--calibration",
                            scratch.write("bad.yaml", "lasers:\n- vert_correction: high\n")}),
                HasSubstr("bad.yaml:2"));
    EXPECT_EQ(scratch.read("world.sdf"), before);
}

TEST(SemanticKitti, HasAClassAndAnInstanceForEachPointAndTheSensorsPoses) {
    const Scratch scratch;
    recordInto(scratch,
               openProject(scratch,
                           prop("left", "10.5 2 0 0 0 0", boxOf("1 3.9 4"), "", 7) +
                               prop("right", "10.5 -2 0 0 0 0", boxOf("1 3.9 4"), "", 7) +
                               lidarWith(sweepXml("horizontal", 4, -0.3, 0.3), "<sweep>clockwise</sweep>"),
                           "  - {model: rig, waypoints: [[0, 0, 0], [9, 0, 0]], speed: 5}\n"),
               {{"record/frames", "2"}, {"record/formats", "semantic_kitti"}});
    const auto wordsOf = [&]<typename Word>(Word /*kind*/, const std::string& name) {
        const std::string bytes = scratch.read("out/semantic_kitti/sequences/00/" + name);
        std::vector<Word> words(bytes.size() / sizeof(Word));
        std::memcpy(words.data(), bytes.data(), bytes.size());
        return words;
    };
    EXPECT_THAT(wordsOf(uint32_t{}, "labels/000001.label"), ElementsAre(0x20007, 0x20007, 0x10007, 0x10007));
    const std::vector<float> points = wordsOf(float{}, "velodyne/000001.bin");
    ASSERT_EQ(points.size(), 16U);
    for (size_t i = 0; i < points.size(); i += 4)
        EXPECT_NEAR(points[i], 9.5, 1e-4) << "KITTI's scans are free of skew";
    EXPECT_EQ(scratch.read("out/semantic_kitti/sequences/00/poses.txt"),
              "1 0 0 0 0 1 0 0 0 0 1 0\n1 0 0 0.5 0 1 0 0 0 0 1 0\n");
}

TEST_F(LidarVerbs, WriteEachPointsTimeAndLabelButGazeboHasNeither) {
    run({"set", world, "--sensor", "s", "lidar/sweep=clockwise", "lidar/labels=true", "lidar/pattern=rosette",
         "lidar/dark_range=1", "lidar/intensity=signal"});
    run({"render", world, "--out", "own"});
    EXPECT_THAT(scratch.read("own/s_points.pcd"), HasSubstr("FIELDS x y z intensity time label instance\n"));
    run({"render", world, "--out", "gazebo", "--as", "harmonic"});
    run({"render", scratch.write("plain.sdf", worldOf(wallAt(10) + lidarWith(wholeTurn, ""))), "--out",
         "plain", "--as", "harmonic"});
    EXPECT_EQ(contentsOf(scratch / "gazebo"), contentsOf(scratch / "plain"));
}

} // namespace
} // namespace rigsight
