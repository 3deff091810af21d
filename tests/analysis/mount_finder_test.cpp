// The mount finder, on shapes whose best layout is known from geometry.

#include "core/base/units.h"
#include "tests/support/verbs.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class MountVerb : public VerbTest {
protected:
    MountVerb() {
        // The deck is higher than the objects, so a planar lidar sees them only from the sides.
        scratch.write("r.urdf", "<robot name='r'><link name='base'><visual><origin xyz='0 0 "
                                "0.3'/><geometry><box size='1 0.6 0.6'/></geometry></visual></link></robot>");
    }
    /// Writes the preset of a planar lidar in a 2 cm body, with beams half a degree apart.
    void writeLidar(int degrees) const {
        scratch.write(
            "fan.yaml",
            fmt::format(
                "version: 1\ntitle: Fan\nname: fan\nbody: {{box: [0.02, 0.02, 0.02], pose: [0, 0, 0, 0, 0, "
                "0]}}\nsensors:\n  - type: gpu_lidar\n    settings: {{lidar/scan/horizontal/samples: {}, "
                "lidar/scan/horizontal/min_angle: -{}deg, lidar/scan/horizontal/max_angle: {}deg, "
                "lidar/range/min: 0.01, lidar/range/max: 20}}\n",
                2 * degrees + 1, degrees / 2.0, degrees / 2.0));
    }
    nlohmann::json mount(std::vector<std::string> options) {
        options.insert(options.begin(), {"mount", "r.urdf", "--preset", "fan.yaml", "--object", "0.04x0.5",
                                         "--within", "2", "--min-pixels", "1"});
        return json(options);
    }
};

TEST_F(MountVerb, TwoWideLidarsGoToOppositeCornersAndTheAppliedLayoutCoversTheSame) {
    writeLidar(270);
    const auto found = mount({"--count", "2", "--apply", "--out", "review.html"});
    EXPECT_THAT(scratch.read("review.html"), HasSubstr("fan (new)"));
    EXPECT_GT(found["covered"], 0.98);
    const auto measured = json(
        {"coverage", "r.urdf", "--object", "0.04x0.5", "--within", "2", "--min-pixels", "1"})["requirement"];
    EXPECT_EQ(measured["devices"].size(), 2);
    EXPECT_EQ(measured["covered"], found["covered"]);
}

TEST_F(MountVerb, TheListedCoverageAllowsForTheRoomThatTheBodiesTake) {
    const auto found = json({"mount", "r.urdf", "--preset", "realsense-d435", "--object", "0.1x0.5",
                             "--within", "0.6", "--count", "1", "--apply"});
    const auto measured = json(
        {"coverage", "r.urdf", "--object", "0.1x0.5", "--within", "0.6", "--covered", "0.01"})["requirement"];
    EXPECT_EQ(measured["covered"], found["covered"]);
}

TEST_F(MountVerb, OneLidarMissesOnlyTheQuadrantBehindTheBestCorner) {
    writeLidar(270);
    // Seen from a corner, the robot hides one quadrant: two sides' strips of 2 m, and a quarter of a disc.
    const double region = 2 * (1 + 0.6) * 2 + 4 * pi;
    const double best = 1 - ((1 + 0.6) * 2 + pi) / region;
    EXPECT_GT(mount({"--count", "1"})["covered"], best - 0.02);
}

TEST_F(MountVerb, FourQuarterFansMakeAPinwheelAndAreTheFewest) {
    writeLidar(94);
    const auto found = mount({"--covered", "0.98"});
    EXPECT_EQ(found["mounts"].size(), 4);
    EXPECT_EQ(found["pass"], true);
}

TEST_F(MountVerb, ASeedRepeatsOnAnyThreadsAndASymmetricLayoutMirrors) {
    writeLidar(180);
    const auto found = mount({"--count", "2", "--symmetric", "--seed", "5"});
    EXPECT_EQ(found, mount({"--count", "2", "--symmetric", "--seed", "5", "--threads", "1"}));
    for (const auto& layout : found["layouts"]) {
        const std::vector<double> one = layout["mounts"][0]["pose"];
        const std::vector<double> other = layout["mounts"][1]["pose"];
        EXPECT_NEAR(one[1], -other[1], 1.1e-3);
        EXPECT_TRUE(std::abs(one[1]) < 1.1e-3 || std::abs(one[0] - other[0]) < 1.1e-3) << layout["mounts"];
    }
}

TEST_F(MountVerb, ABodyStaysOnItsLinkAndOutOfAMovingLinksWay) {
    writeLidar(270);
    // A paddle 0.4 m long sweeps over the middle of a deck, from 1 cm above it.
    scratch.write("r.urdf", "<robot name='r'><link name='base'><visual><origin xyz='0 0 0.1'/><geometry><box "
                            "size='0.1 0.1 0.2'/></geometry></visual></link>"
                            "<link name='deck'><visual><geometry><cylinder radius='0.5' "
                            "length='0.002'/></geometry></visual></link><joint name='d' type='fixed'><parent "
                            "link='base'/><child link='deck'/><origin xyz='0 0 0.2'/></joint>"
                            "<link name='paddle'><visual><origin xyz='0.2 0 0.06'/><geometry><box size='0.4 "
                            "0.05 0.1'/></geometry></visual></link>"
                            "<joint name='p' type='continuous'><parent link='deck'/><child "
                            "link='paddle'/><axis xyz='0 0 1'/></joint></robot>");
    const auto found = mount({"--count", "2", "--on", "deck"});
    ASSERT_FALSE(found["layouts"].empty());
    for (const auto& layout : found["layouts"])
        for (const auto& device : layout["mounts"]) {
            const std::vector<double> pose = device["pose"];
            EXPECT_EQ(device["link"], "deck");
            EXPECT_TRUE(pose[2] < 0 || std::hypot(pose[0], pose[1]) > 0.4) << device;
        }
}

TEST_F(MountVerb, ARoomsCamerasGoOnItsCeiling) {
    // From 3 m up, a view of 90° by 90° takes in 6 m by 6 m, so two just cover the hall.
    scratch.write("eye.yaml",
                  "version: 1\ntitle: Eye\nsensors:\n  - type: camera\n    settings: {camera/image/width: "
                  "400, camera/image/height: 400, camera/horizontal_fov: 90deg, camera/clip/far: 4}\n");
    scratch.write("hall.sdf", worldOf(prop("ceiling", "0 0 3.05 0 0 0", boxOf("12 6 0.1"))));
    const std::string link = openToRender(scratch / "hall.sdf").world().links.at(0).id;
    const auto found = json({"mount", "hall.sdf", "--preset", "eye.yaml", "--object", "0.1", "--box",
                             "-5.8 -2.9 5.8 2.9", "--on", link, "--count", "2", "--apply"});
    EXPECT_GT(found["covered"], 0.98);
    EXPECT_GT(json({"coverage", "hall.sdf", "--object", "0.1", "--box",
                    "-5.8 -2.9 5.8 2.9"})["requirement"]["covered"],
              0.98);
}

TEST_F(MountVerb, SensorsThatAreThereCountAndAnUnfitPresetIsRefused) {
    writeLidar(270);
    mount({"--count", "2", "--apply"});
    EXPECT_TRUE(mount({"--covered", "0.95"})["mounts"].empty());
    EXPECT_THAT(
        refusal(1, {"mount", "r.urdf", "--preset", "bosch-bmi088", "--object", "0.1", "--within", "1"}),
        HasSubstr("has no sensor of a kind"));
    EXPECT_THAT(refusal(2, {"mount", "r.urdf", "--preset", "fan.yaml"}), HasSubstr("needs a requirement"));
}

} // namespace
} // namespace rigsight
