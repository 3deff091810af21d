// What each kind of road section builds, the limits of a road file, and the files that a road is written to.

#include "core/base/text.h"
#include "core/io/road/road_folder.h"
#include "core/io/road/road_json.h"
#include "core/roads/road_reader.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

class RoadSections : public testing::Test {
protected:
    /// The sections are on line 2. Lanes are 0.4 m wide.
    void build(const std::string& sections, const std::string& more = "") {
        Diagnostics problems;
        road = readRoad("version: 1\nsections: [" + sections + "]\n" + more, "My.road.yaml", problems);
    }
    const RoadObject& object(const std::string& name) const {
        return road.objects.at(std::ranges::find(road.objects, name, &RoadObject::name) -
                               road.objects.begin());
    }
    std::string objectNames() const {
        std::vector<std::string> names(road.objects.size());
        std::ranges::transform(road.objects, names.begin(), &RoadObject::name);
        return join(names, " ");
    }
    static void expectPoint(const Vec2& point, double x, double y) {
        EXPECT_LT((point - Vec2(x, y)).norm(), 1e-6)
            << point.x() << " " << point.y() << " is not " << x << " " << y;
    }

    Road road;
};

TEST_F(RoadSections, AParkingLotHasSlantedEndsAndItsSpotsInARow) {
    build("{type: parking_area, start_line: true, left_lots: [{start: 0.5, opening_angle: 45deg, spots: "
          "[occupied, {kind: blocked, width: 1}]}]}");
    const ParkingLot& lot = road.sections[0].lots.at(0);
    EXPECT_EQ(lot.side, "left");
    expectPoint(lot.border.at(0), 0.5, 0.4);
    expectPoint(lot.border.at(1), 1, 0.9);
    expectPoint(lot.border.at(2), 2.35, 0.9);
    EXPECT_NEAR(road.length(), 2.85, 1e-9);
    expectPoint(object("parking_obstacle_1").place.point, 1.175, 0.65);
    expectPoint(object("parking_x_marking_1").place.point, 1.85, 0.65);
    expectPoint(object("start_line_marking_1").place.point, 0.03, 0);
    expectPoint(object("parking_sign_1").place.point, 0, -0.5);
    EXPECT_EQ(road.areas.at({1.2, 0.6}), RoadArea::Parking);
    EXPECT_EQ(road.areas.at({1.8, 0.6}), RoadArea::Nothing);
}

TEST_F(RoadSections, ABlockedAreaTakesPartOfTheRightLane) {
    build("{type: straight}, {type: blocked_area, width: 0.3}");
    EXPECT_EQ(road.areas.at({1.5, -0.11}), RoadArea::Nothing);
    EXPECT_EQ(road.areas.at({1.5, -0.09}), RoadArea::RightLane);
    EXPECT_EQ(road.areas.at({1.5, 0.2}), RoadArea::LeftLane);
    EXPECT_NEAR(std::abs(areaOf(object("blocked_area_marking_1").footprint)),
                0.3 * (1 - 0.3 / std::numbers::sqrt3), 1e-9);
    expectPoint(object("oncoming_traffic_sign_1").place.point, 0.6, -0.5);
    build("{type: blocked_area, own_signs: false}");
    EXPECT_EQ(objectNames(), "blocked_area_marking_1");
}

TEST_F(RoadSections, AnIslandPartsTheLanes) {
    build("{type: traffic_island, island_width: 0.4, zebra_length: 1, curve_length: 2, marking: lines}");
    expectPoint(road.sections[0].middle.end().point, 5, 0);
    EXPECT_EQ(road.areas.at({2.5, 0.19}), RoadArea::Nothing);
    EXPECT_EQ(road.areas.at({2.5, 0.59}), RoadArea::LeftLane);
    EXPECT_EQ(road.areas.at({2.5, -0.59}), RoadArea::RightLane);
    expectPoint(object("crossing_lines_marking_1").place.point, 2.5, -0.4);
    expectPoint(object("pass_right_sign_2").place.point, 3.75, 0);
}

TEST_F(RoadSections, TheRuleSaysWhichArmsWait) {
    build("{type: intersection, size: 2, rule: stop}");
    EXPECT_EQ(
        objectNames(),
        "stop_line_marking_1 stop_sign_1 priority_sign_1 stop_line_marking_2 stop_sign_2 priority_sign_2");
    expectPoint(object("stop_line_marking_1").place.point, 0.58, -0.2);
    expectPoint(object("stop_sign_1").place.point, 0.1, -0.5);
    build("{type: intersection, size: 2, rule: priority_yield, closed: right}");
    EXPECT_EQ(objectNames(), "priority_sign_1 give_way_line_marking_1 yield_sign_1 priority_sign_2");
    expectPoint(object("give_way_line_marking_1").place.point, 0.8, 0.42);
    EXPECT_FALSE(road.sections[0].intersection->arms.contains("east"));
    EXPECT_EQ(road.areas.at({1, 0.8}), RoadArea::SideRoad);
    EXPECT_EQ(road.areas.at({1, -0.8}), RoadArea::Nothing);
}

TEST_F(RoadSections, ATurnIsSignedFromBothEnds) {
    build("{type: intersection, size: 2, turn: left, angle: 60deg}");
    expectPoint(road.sections[0].middle.end().point, 1.5, std::numbers::sqrt3 / 2);
    EXPECT_EQ(objectNames(), "turn_left_sign_1 left_arrow_marking_1 turn_right_sign_1 right_arrow_marking_1");
}

TEST_F(RoadSections, TheScaleMultipliesEveryLength) {
    build("{type: straight, obstacles: [{at: 0.5, height: 0.1}]}, {type: intersection, size: 2}",
          "scale: 10\n");
    EXPECT_EQ(road.name, "My");
    EXPECT_NEAR(road.length(), 30, 1e-9);
    EXPECT_EQ(std::tuple(road.laneWidth, road.tileSize, road.labelling.laneRange),
              std::tuple(4.0, 20.0, 100.0));
    expectPoint(object("static_obstacle_1").place.point, 5, -2);
    expectPoint(boundsOf(object("static_obstacle_1").footprint).sizes(), 2, 2);
    EXPECT_EQ(object("static_obstacle_1").height, 1);
    expectPoint(road.sections[1].intersection->centre, 20, 0);
    expectPoint(road.sections[1].intersection->arms.at("west").middle.back(), 20, 10);
    expectPoint(road.lines.at(0).points.back(), 10, 4);
    EXPECT_EQ(road.areas.at({5, 3.9}), RoadArea::LeftLane);
}

TEST_F(RoadSections, TilesThatLookTheSameShareAnImage) {
    build("{type: straight, length: 8}");
    ASSERT_EQ(road.tiles.size(), 5);
    expectPoint(road.tiles.back().centre, 8, 0);
    EXPECT_EQ(road.images.size(), 3) << "the two ends, and the three tiles between them";
}

TEST_F(RoadSections, ImpossibleSectionsAreRefused) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "at least one"},
        {"straight", "must hold keys"},
        {"{type: left_arc, radius: 1, angle: 90}", "write 90deg"},
        {"{type: left_arc, radius: 1, angle: 400deg}", "to 360deg"},
        {"{type: straight, middle_line: dotted}", "'dotted'"},
        {"{type: straight, signs: [{kind: stop, at: 1.1}]}", "past the end of its section"},
        {"{type: quad_bezier, p1: [1, 0.1], p2: [2, 1]}", "kink"},
        {"{type: quad_bezier, p1: [1, 0], p2: [1001, 0]}", "1000 m"},
        {"{type: custom, points: [[0, 0]]}", "at least one point"},
        {"{type: blocked_area, width: 0.41}", "no more than the lane"},
        {"{type: blocked_area, length: 0.2}", "too short"},
        {"{type: traffic_island, curve_length: 0.1}", "too short"},
        {"{type: intersection, size: 0.89}", "at least 0.905 m"},
        {"{type: intersection, closed: straight}", "the road leaves"},
        {"{type: parking_area, left_lots: [{spots: []}]}", "at least one"},
        {"{type: parking_area, length: 0.9, left_lots: [{spots: [free]}]}", "past the end"},
        {"{type: parking_area, left_lots: [{spots: [free]}, {start: 0.9, spots: [free]}]}",
         "lot before it ends"}};
    for (const auto& [sections, cause] : cases) {
        const Diagnostic failure = failureOf([&, &text = sections] { build(text); });
        EXPECT_EQ(failure.where.line, 2) << sections;
        EXPECT_THAT(failure.message, testing::HasSubstr(cause));
    }
}

TEST_F(RoadSections, TheGroundTruthGivesEachSectionItsOwnObjects) {
    build("{type: straight}, {type: left_arc, radius: 2, angle: 270deg}", "signs: [{kind: stop, at: 1.5}]\n");
    const Json truth = groundTruthOf(road);
    EXPECT_EQ(truth["sections"][1], groundTruthOf(road, 1));
    EXPECT_TRUE(truth["sections"][0]["signs"].empty());
    const Json& arc = truth["sections"][1];
    EXPECT_EQ(arc["signs"].at(0)["class"], "stop_sign");
    EXPECT_EQ(arc["from"], 1);
    EXPECT_EQ(arc["end"]["x"], -1);
    EXPECT_NEAR(arc["end"]["heading"].get<double>(), -pi / 2, 1e-8);
    EXPECT_NEAR(truth["length"].get<double>(), 1 + 3 * pi, 1e-8);
}

TEST_F(RoadSections, AFolderWithAnotherProgramsFilesIsNotWrittenOver) {
    build("{type: straight}");
    for (const char* name : {"world.sdf", "groundtruth.json"}) {
        const Scratch scratch;
        scratch.write(name, "mine");
        EXPECT_EQ(failureOf([&] { writeRoadFolder(road, *findTarget("harmonic"), scratch.folder()); }).code,
                  "file-exists");
        EXPECT_EQ(scratch.read(name), "mine");
    }
}

} // namespace
} // namespace rigsight
