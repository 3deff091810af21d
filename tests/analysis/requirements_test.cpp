// Verdicts on requirements, against geometry and against rendering the object.

#include "core/analysis/requirements/coverage_result.h"
#include "core/base/numbers.h"
#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/edits/project/requirement_edits.h"
#include "core/perception/visibility/pixel_counts.h"
#include "core/render/scene.h"
#include "core/sensors/reading.h"
#include "tests/support/verbs.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

std::string fanLidar(const std::string& name, double halfAngle, double nearest,
                     const std::string& pose = "0 0 0.5 0 0 0", int rings = 1) {
    return fmt::format("<sensor name='{}' "
                       "type='gpu_lidar'><pose>{}</pose><lidar><scan><horizontal><samples>720</"
                       "samples><min_angle>{}</min_angle><max_angle>{}</max_angle></horizontal>"
                       "<vertical><samples>{}</samples><min_angle>{}</min_angle><max_angle>0</max_angle></"
                       "vertical></scan><range><min>{}</min><max>30</max></range></lidar></sensor>",
                       name, pose, -halfAngle, halfAngle, rings, rings > 1 ? -0.5 : 0, nearest);
}

class Requirements : public VerbTest {
protected:
    /// Judges a pole 2 cm wide and 1 m tall, within 4 m of the rig.
    nlohmann::json verdictFor(const std::string& content, std::vector<std::string> options = {}) {
        scratch.write("w.sdf", worldOf(content));
        options.insert(options.begin(),
                       {"coverage", "w.sdf", "--object", "0.02x1", "--within", "4", "--min-pixels", "1"});
        return json(options)["requirement"];
    }
};

TEST_F(Requirements, AFanCoversItsShareOfTheDiscBeyondItsMinimumRange) {
    // The fan's edges do not run along the grid's diagonals, whose places would all fall on one side.
    const auto verdict = verdictFor(rig(fanLidar("s", pi / 3, 2)));
    EXPECT_NEAR(verdict["area"], 16 * pi, 0.1);
    EXPECT_NEAR(verdict["covered"], 0.75 / 3, 0.004);
    EXPECT_EQ(verdict["pass"], false);
    EXPECT_NEAR(verdict["largest_gap"]["area"], 16 * pi * (1 - 0.75 / 3), 0.2);
    const auto ahead =
        verdictFor(rig(fanLidar("s", pi / 4, 2)), {"--sector=-44deg:44deg", "--beyond", "2.1"});
    EXPECT_EQ(ahead["covered"], 1);
    EXPECT_EQ(ahead["pass"], true);
    EXPECT_TRUE(ahead["largest_gap"].is_null());
}

TEST_F(Requirements, APlanarLidarMissesWhatIsBelowIt) {
    EXPECT_EQ(verdictFor(rig(fanLidar("s", pi / 4, 0.1, "0 0 1.1 0 0 0")))["covered"], 0);
}

TEST_F(Requirements, AWallCastsAShadowAndNothingStandsInsideIt) {
    const auto verdict =
        verdictFor(rig(fanLidar("s", pi / 4, 0.1)) + prop("wall", "2.25 0 1 0 0 0", boxOf("0.5 4 2")),
                   {"--sector=-45deg:45deg"});
    // The wall and the pole's own width take 0.52 × 4.02 m of the sector. Only the triangle before it is
    // seen.
    EXPECT_NEAR(verdict["area"], 4 * pi - 0.52 * 4.02, 0.1);
    EXPECT_NEAR(verdict["covered"].get<double>() * verdict["area"].get<double>(), 4, 0.1);
}

TEST_F(Requirements, TheImagersOfOneDeviceCountOnce) {
    scratch.write("r.urdf", "<robot name='r'><link name='base'/></robot>");
    const auto covered = [&](const char* devices) {
        return json({"coverage", "r.urdf", "--object", "0.1x1", "--within", "3", "--beyond", "1",
                     "--sector=-20deg:20deg", "--devices", devices})["requirement"]["covered"];
    };
    run({"add", "r.urdf", "--link", "base", "--preset", "realsense-d435", "--pose", "0 0 0.5 0 0 0"});
    EXPECT_EQ(covered("1"), 1);
    EXPECT_EQ(covered("2"), 0);
    EXPECT_EQ(json({"coverage", "r.urdf"})["map"]["overlap_area"], 0);
    run({"add", "r.urdf", "--link", "base", "--preset", "realsense-d435", "--pose", "0 0 0.6 0 0 0"});
    EXPECT_EQ(covered("2"), 1);
}

TEST_F(Requirements, AMarkerMustBeWhollyInViewAndLargeEnough) {
    scratch.write("w.sdf", worldOf(rig(sensorXml("s", "camera", "", "<pose>0 0 0.25 0 0 0</pose>"))));
    // A side of 0.5 m has 24 pixels at 100 × 0.5 / 24 m, and fills the 80 rows at 100 × 0.5 / 80 m.
    const auto verdict = json({"coverage", "w.sdf", "--object", "marker:0.5", "--within", "3",
                               "--sector=-1deg:1deg"})["requirement"];
    EXPECT_NEAR(verdict["covered"], (std::pow(50.0 / 24, 2) - std::pow(50.0 / 80, 2)) / 9, 0.04);
}

TEST_F(Requirements, OverTheJointsTravelOnlyWhatIsAlwaysSeenCounts) {
    scratch.write("r.urdf", "<robot name='r'><link name='base'/><link name='head'/><joint name='pan' "
                            "type='revolute'><parent link='base'/><child link='head'/>"
                            "<axis xyz='0 0 1'/><limit lower='-0.5235988' upper='0.5235988' effort='1' "
                            "velocity='1'/></joint><gazebo reference='head'>" +
                                fanLidar("s", pi / 2, 0.01) + "</gazebo></robot>");
    const auto covered = [&](const char* over) {
        return json({"coverage", "r.urdf", "--object", "0.03x1", "--within", "4", "--min-pixels", "1",
                     "--over", over})["requirement"]["covered"];
    };
    EXPECT_NEAR(covered("pose"), 0.5, 0.01);
    EXPECT_NEAR(covered("joints"), 1.0 / 3, 0.01);
}

TEST_F(Requirements, AlongARouteAPassingWallCounts) {
    scratch.write("w.sdf", worldOf(rig(fanLidar("s", pi / 2, 0.01)) +
                                   prop("wall", "10 1 1 0 0 0", boxOf("12 0.02 2"))));
    scratch.write(
        "p.rigsight.yaml",
        "version: 1\nmodel: w.sdf\nmotion: [{model: rig, waypoints: [[0, 0], [10, 0]], speed: 1}]\n");
    const auto covered = [&](const char* over) {
        return json({"coverage", "p.rigsight.yaml", "--object", "0.05x1", "--box", "0.5 0 1.5 2", "--model",
                     "rig", "--min-pixels", "1", "--over", over})["requirement"]["covered"];
    };
    EXPECT_EQ(covered("pose"), 1);
    EXPECT_NEAR(covered("route"), 0.5, 0.03);
}

TEST_F(Requirements, AnArmsWorkspaceIsWhereItsTipCanGo) {
    const auto slide = [](const char* name, const char* parent, const char* axis) {
        return fmt::format(
            "<link name='{0}'/><joint name='{0}_joint' type='prismatic'><parent link='{1}'/><child "
            "link='{0}'/><axis xyz='{2}'/><limit lower='0.5' upper='1.5' effort='1' velocity='1'/></joint>",
            name, parent, axis);
    };
    scratch.write("r.urdf", "<robot name='r'><link name='base'/>" + slide("x", "base", "1 0 0") +
                                slide("y", "x", "0 1 0") + slide("z", "y", "0 0 1") +
                                "<gazebo reference='base'>" + fanLidar("s", pi / 2, 0.01, "0 0 1 0 0 0") +
                                "</gazebo></robot>");
    const auto verdict =
        json({"coverage", "r.urdf", "--object", "0.25", "--workspace", "auto"})["requirement"];
    EXPECT_NEAR(verdict["volume"], 1, 0.06);
    EXPECT_NEAR(verdict["covered"], 0.25, 0.05) << "the cube crosses the lidar's plane";
}

TEST_F(Requirements, OnlyAFailedRequirementOfTheProjectExitsWithOne) {
    scratch.write("w.sdf", worldOf(rig(fanLidar("s", pi / 4, 0.1))));
    run({"coverage", "w.sdf", "--object", "person", "--within", "2", "--sector=-30deg:30deg", "--beyond",
         "0.6", "--requirement", "ahead", "--save"});
    EXPECT_THAT(run({"coverage", "w.rigsight.yaml"}), HasSubstr("Passes: 100.0%"));
    run({"coverage", "w.rigsight.yaml", "--object", "0.3x1", "--within", "2", "--requirement", "<all>",
         "--save"});
    const Outcome failed =
        runRigsight(scratch, {"coverage", "w.rigsight.yaml", "--json", "--out", "review.html"});
    EXPECT_EQ(failed.status, 1);
    EXPECT_EQ(nlohmann::json::parse(failed.out)["requirement"]["name"], "<all>");
    EXPECT_THAT(scratch.read("review.html"),
                testing::AllOf(HasSubstr("&lt;all&gt;"), HasSubstr("mounting error"),
                               testing::Not(HasSubstr("<all>"))));
    run({"coverage", "w.rigsight.yaml", "--requirement", "ahead"});
}

TEST_F(Requirements, AnEditChangesOnlyItsKeyAndABadValueNamesItsLine) {
    scratch.write("w.sdf", worldOf(rig(fanLidar("s", 1, 0.1))));
    const std::string start = "version: 1\nmodel: w.sdf\nrequirements:\n  - object: 10cm # a brick\n";
    Document document =
        openToRender(scratch.write("p.rigsight.yaml", start + "    within: 2\n    devices: 2\n"));
    Requirement changed = requirementsOf(document.world()).at(0);
    changed.within = 3;
    changed.devices = 1;
    document.apply(setRequirement(document, 0, changed));
    EXPECT_EQ(document.sources().file(document.sources().idOf(document.entryFile())).text(),
              start + "    within: 3\n");
    for (const auto& [more, cause] :
         {std::pair{"    within: 2\n    kinds: [radar]\n", "p.rigsight.yaml:6: error: kinds has 'radar'"},
          {"    within: 2\n    sector: [-45, 45]\n", "bare number is in radians"},
          {"", "needs one region"}}) {
        scratch.write("p.rigsight.yaml", start + more);
        EXPECT_THAT(refusal(1, {"coverage", "p.rigsight.yaml"}), HasSubstr(cause));
    }
    EXPECT_THAT(refusal(2, {"coverage", "w.sdf", "--object", "big", "--within", "2"}),
                HasSubstr("must be a size"));
}

TEST(PixelCounts, APlannedBodyBeforeTheSecondImagerAloneBlindsAStereoCamera) {
    const Scratch scratch;
    const Document document = openToRender(scratch.write(
        "w.sdf", worldOf(rig(sensorXml("s", "depth_camera",
                                       own("depth", "<model>stereo</model><baseline>0.2</baseline>"))))));
    const Scene scene(document.snapshot().world, place(document.world()), *document.assets());
    const Observer observer = observersOf(document.world().sensors.at(0), &document.world()).at(0);
    const Pose& rigPose = scene.placement().worldFromLink[observer.link];
    const Pose place = rigPose * poseAt({2, 0, 0});
    const PlacedBox body{rigPose * poseAt({0.03, -0.2, 0}), Vec3::Constant(0.02)};
    const TestObject cube(Vec3::Constant(0.3));
    EXPECT_GT(countPixels({scene, observer, cube, 20}, {&place, 1})[0], 0);
    EXPECT_EQ(countPixels({scene, observer, cube, 20, 96, {&body, 1}}, {&place, 1})[0], 0);
}

TEST(PixelCounts, TheyMatchWhatARenderedObjectChanges) {
    const Scratch scratch;
    const std::string pose = "<pose>0 0 0.6 0 0.3 0</pose>";
    const std::string scenery =
        rig(sensorXml("ideal", "depth_camera", "<clip><near>0.9</near><far>3.5</far></clip>", pose) +
            sensorXml("stereo", "depth_camera",
                      own("depth", "<model>stereo</model><baseline>0.2</baseline><disparity_noise>0</"
                                   "disparity_noise><disparity_step>0</disparity_step><max_disparity>25</"
                                   "max_disparity><edge_width>0</edge_width>"),
                      pose) +
            fanLidar("laser", pi * 359.5 / 360, 0.8, "0 0 0.6 0 0 3", 16)) +
        prop("post", "0.7 0.1 0.5 0 0 0", boxOf("0.05 0.1 1"));
    const Document empty = openToRender(scratch.write("empty.sdf", worldOf(scenery)));
    const Scene scene(empty.snapshot().world, place(empty.world()), *empty.assets());
    const TestObject cube(Vec3::Constant(0.3));
    const auto readingsOf = [](const Document& document, const std::string& name) {
        const Measurement measurement = measure(document, name);
        const Image<float>& values = name == "laser" ? *measurement.get<ScanReading>("ranges").ranges
                                                     : imageOf<float>(measurement, "depth");
        return std::vector(values.data(), values.data() + values.size());
    };
    Rng rng(1);
    int detections = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const Pose place = poseAt({rng.between(0.95, 3.8), rng.between(-1.5, 1.5), 0.15});
        const Document full = openToRender(scratch.write(
            "full.sdf",
            worldOf(scenery + prop("cube", formatNumbers(xyzRpyOf(place), 12), boxOf("0.3 0.3 0.3")))));
        for (const std::string name : {"ideal", "stereo", "laser"}) {
            const std::vector<float> before = readingsOf(empty, name);
            const std::vector<float> after = readingsOf(full, name);
            float rendered = 0;
            for (size_t i = 0; i < after.size(); ++i)
                rendered += std::isfinite(after[i]) && !(std::abs(after[i] - before[i]) < 1e-4) ? 1 : 0;
            const Observer observer = observersOf(empty.world().sensorNamed(name, ""), &empty.world()).at(0);
            EXPECT_NEAR(countPixels({scene, observer, cube, INFINITY, 10'000}, {&place, 1})[0], rendered, 1)
                << name << " " << trial;
            if (rendered < 14 || rendered > 28) { // sampling may decide either way near the threshold
                EXPECT_EQ(countPixels({scene, observer, cube, 20}, {&place, 1})[0] > 0, rendered >= 20)
                    << name << " " << trial;
            }
            detections += rendered >= 20 ? 1 : 0;
        }
    }
    EXPECT_TRUE(detections > 40 && detections < 110) << detections;
}

} // namespace
} // namespace rigsight
