#include "core/base/files/digest.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/render/assets/srgb.h"
#include "core/render/assets/vector_rasteriser.h"
#include "core/roads/lane_drive.h"
#include "core/roads/random_road.h"
#include "core/roads/road_reader.h"
#include "core/roads/section_builder.h"
#include "core/roads/sign_faces.h"
#include "tests/support/scratch.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::HasSubstr;

Road roadFrom(const std::string& text, std::vector<std::string>* warnings = nullptr) {
    Diagnostics problems;
    Road road = readRoad("version: 1\n" + text, "a.road.yaml", problems);
    if (warnings)
        *warnings = textsOf(problems);
    else
        EXPECT_THAT(textsOf(problems), testing::IsEmpty()) << text;
    return road;
}

void expectAt(const Vec2& point, double x, double y) {
    EXPECT_LT((point - Vec2(x, y)).norm(), 1e-6) << point.transpose();
}

/// By the lines' own points, so that a wrong end pose cannot hide a gap.
void expectJoined(const RoadSection& before, const RoadSection& after) {
    for (const auto line : {&LaneLines::left, &LaneLines::middle, &LaneLines::right})
        EXPECT_LT(((before.lines.*line).back() - (after.lines.*line).front()).norm(), 1e-6) << after.type;
    constexpr double step = 1e-7;
    const Station end = before.middle.at(before.middle.length() - step);
    EXPECT_NEAR(std::remainder(end.heading - after.middle.at(step).heading, 2 * pi), 0, 1e-6);
    EXPECT_LT((end.point - after.middle.at(step).point).norm(), 1e-6);
}

TEST(RoadGeometry, RandomRoadsJoinCloseAndNeverCross) {
    std::set<std::string> types;
    for (int seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const int length = 20 + seed * 2;
        const Road road = roadFrom(
            fmt::format("random: {{seed: {}, length: {}}}\nclose_loop: {}\nlane_width: {}\n", seed, length,
                        seed % 2 == 0, std::array{0.4, 0.3, 0.4, 0.7, 0.4, 0.15, 2.0}[seed % 7]));
        EXPECT_EQ(road.closed, seed % 2 == 0);
        EXPECT_NEAR(road.length(), std::max(length * 1.0, 50 * road.laneWidth), road.length() / 4);
        for (size_t i = road.closed ? 0 : 1; i < road.sections.size(); ++i) {
            expectJoined(road.sections[(i + road.sections.size() - 1) % road.sections.size()],
                         road.sections[i]);
            types.insert(road.sections[i].type);
        }
    }
    EXPECT_EQ(types.size(), sectionKinds().size() - 1) << "all but custom";
}

// Stored files name a road by its seed alone.
TEST(RoadGeometry, ASeedKeepsItsRoad) {
    EXPECT_EQ(
        md5Of(join(randomSections(7, 60, 0.4, true), "\n") + join(randomSections(8, 60, 0.4, false), "\n")),
        "b6ed75d9e30f593c703d6697c1761b7e");
}

TEST(RoadGeometry, SectionsEndWhereGeometrySays) {
    const Road road = roadFrom(R"(scale: 2
sections:
  - {type: straight, length: 1}
  - {type: left_arc, radius: 2, angle: 90deg}
  - {type: quad_bezier, p1: [1, 0], p2: [2, -1]}
  - {type: right_arc, radius: 1, angle: 45deg}
  - {type: intersection, turn: right, angle: 120deg, size: 2}
)");
    expectAt(road.sections[1].lines.left.back(), 2 * 2.6, 2 * 2);
    expectAt(road.sections[1].lines.right.back(), 2 * 3.4, 2 * 2);
    // The parabola y = x²/4, from 0 to 2.
    EXPECT_NEAR(road.sections[2].middle.length(), 2 * (std::sqrt(2) + std::asinh(1)), 1e-9);
    const double half = std::sqrt(0.5);
    expectAt(road.sections[3].lines.middle.back(), 2 * (4 + half), 2 * (5 - half));
    expectAt(road.sections[4].lines.middle.back(), 2 * (5.5 + half), 2 * (5 - half - std::sqrt(0.75)));
    EXPECT_NEAR(road.sections[4].middle.end().heading, -60 * degree, 1e-9);
}

TEST(RoadGeometry, ObjectsStandByDistanceAndOffsetWithKitcarsIds) {
    const Road road = roadFrom(R"(sections:
  - {type: straight}
  - {type: left_arc, radius: 1, angle: 180deg, obstacles: [{at: 1.57079633}]}
  - {type: parking_area, right_lots: [{start: 0.5, spots: [occupied, blocked], opening_angle: 90deg}], own_signs: false}
signs: [{kind: expressway_end, at: 0.5}, {kind: zone_10_end, at: 0.6}, {kind: stop, at: 0.7}]
markings: [{kind: zone_90_end, at: 0.5, offset: 0.2}, {kind: give_way_line, at: 0.9}]
)");
    std::map<int, Vec2> byId;
    for (const RoadObject& object : road.objects)
        byId[object.type->id] = centroidOf(object.footprint);
    EXPECT_EQ(byId.size(), 8U);
    expectAt(byId.at(1), 2.2, 1);
    expectAt(byId.at(2), 1 - 0.675, 2.55);
    expectAt(byId.at(204), 1 - 1.025, 2.55);
    expectAt(byId.at(138), 0.5, -0.5);
    expectAt(byId.at(110), 0.6, -0.5);
    expectAt(byId.at(123), 0.7, -0.5);
    expectAt(byId.at(228), 0.5, 0.2);
    expectAt(byId.at(210), 0.9, -0.2);
    EXPECT_EQ(road.areas.at({2.2, 1}), RoadArea::RightLane);
    EXPECT_EQ(road.areas.at({1.7, 1}), RoadArea::LeftLane);
    EXPECT_EQ(road.areas.at(byId.at(2)), RoadArea::Parking);
    EXPECT_EQ(road.areas.at(byId.at(204)), RoadArea::Nothing);
}

TEST(RoadGeometry, ThePaintHasItsTrueArea) {
    const Road road = roadFrom(
        "sections: [{type: left_arc, radius: 2, angle: 2, left_line: double_solid, right_line: missing}]");
    const SrgbTables& srgb = SrgbTables::get();
    double area = 0;
    for (const Road::Tile& tile : road.tiles)
        for (const Image<Texture::Texel> image = paint(road.images.at(tile.image));
             const Texture::Texel texel : image.pixels())
            area += (srgb.decode(texel & 255U) - srgb.decode(asphaltColour.r)) /
                    (srgb.decode(roadPaintColour.r) - srgb.decode(asphaltColour.r)) / 256 / 256;
    EXPECT_NEAR(area, 0.02 * (2 * 3.2 + 4.0 / 2), 2e-4);
}

TEST(RoadGeometry, EverySignHasAFaceOfItsOwn) {
    std::set<std::string> faces;
    for (const RoadClass& each : roadClasses())
        if (each.group == RoadClass::Group::Sign)
            faces.insert(faceOf(each, false).digest());
    EXPECT_EQ(faces.size(), 38U);
}

TEST(RoadGeometry, AnImpossibleRoadIsRefusedWithItsLine) {
    for (const auto& [section, cause] : std::vector<std::pair<std::string, std::string>>{
             {"type: left_arc, radius: 0, angle: 1", "radius is '0'"},
             {"type: left_arc, radius: 0.3, angle: 1", "lane's width"},
             {"type: left_arc, radius: 1, angle: 90", "write 90deg"},
             {"type: left_arc, radius: 1", "angle is missing"},
             {"type: straight, signs: [{kind: stopp, at: 0}]", "did you mean 'stop'"},
             {"type: straight, obstacles: [{at: 1.5}]", "past the end"},
             {"type: straight, lenght: 2", "did you mean 'length'"},
             {"type: straight, length: .nan", "not a number"},
             {"type: roundabout", "not one of"},
             {"type: quad_bezier, p1: [1, 1], p2: [2, 1]", "kink"},
             {"type: cubic_bezier, p1: [2, 0], p2: [-1, 0], p3: [1, 0]", "bend"},
             {"type: intersection, size: 0.5", "at least"},
             {"type: intersection, angle: 20deg", "from 30deg to 150deg"},
             {"type: intersection, turn: left, closed: left", "leaves"},
             {"type: parking_area, length: 1, left_lots: [{spots: [free, free]}]", "past the end"}}) {
        const Diagnostic refusal = failureOf(
            [&text = section] { roadFrom("sections:\n  - {type: straight}\n  - {" + text + "}\n"); });
        EXPECT_EQ(refusal.where.line, 4) << section;
        EXPECT_THAT(refusal.message, HasSubstr(cause));
    }
    EXPECT_EQ(failureOf([] { roadFrom("sections: [{type: straight}]\nclose_loop: true\n"); }).where.line, 3);
    EXPECT_EQ(failureOf([] {
                  roadFrom("tiles: {size: 0.25, pixels: 4096}\nsections: [{type: straight, length: 999}]");
              }).code,
              "limit-exceeded");
}

TEST(RoadGeometry, ItMayCrossItselfOnlyInAnIntersection) {
    const std::string loop =
        "\n  - {type: left_arc, radius: 0.9, angle: 270deg}\n  - {type: straight, length: 3}\n";
    std::vector<std::string> warnings;
    roadFrom("sections:\n  - {type: straight, length: 1.8}" + loop, &warnings);
    EXPECT_THAT(warnings,
                testing::ElementsAre(HasSubstr("a.road.yaml:5: warning: section 2 runs over section 0")));
    const Road road = roadFrom("sections:\n  - {type: intersection}" + loop);
    for (const RoadLine& line : road.lines)
        EXPECT_TRUE(line.section == 1 || line.style == "missing" ||
                    boundsOf(line.points).exteriorDistance(Vec2(0.9, 0)) > 0.39)
            << line.section;
}

TEST(RoadGeometry, RunningOverAnArmOrAParkingSpotIsACrossing) {
    for (const auto& [section, what] :
         {std::pair{"intersection", "an arm"},
          {"parking_area, length: 2, left_lots: [{spots: [free, free]}]", "a parking spot"}}) {
        const auto warningsWith = [&first = section](double radius) {
            std::vector<std::string> warnings;
            roadFrom(fmt::format("sections: [{{type: {}}}, {{type: left_arc, radius: {}, angle: 180deg}}, "
                                 "{{type: straight, length: 2}}]",
                                 first, radius),
                     &warnings);
            return warnings;
        };
        EXPECT_THAT(warningsWith(0.45),
                    testing::Contains(HasSubstr(fmt::format("runs over {} of section 0", what))));
        EXPECT_THAT(warningsWith(0.7), testing::IsEmpty());
    }
}

TEST(RoadGeometry, HalfAnOvalCloses) {
    const Road road = roadFrom("close_loop: true\nsections: [{type: straight, length: 2}, {type: left_arc, "
                               "radius: 1, angle: 180deg}]");
    expectJoined(road.sections.back(), road.sections.front());
}

TEST(RoadGeometry, ADriveKeepsItsSpeedAndItsLane) {
    const auto ring =
        std::make_shared<const Road>(roadFrom("sections: [{type: left_arc, radius: 2, angle: 360deg}]"));
    const LaneDrive outer = driveAlong(ring, {.speed = 1.1, .offset = -0.2});
    EXPECT_NEAR(outer.duration, 4 * pi, 1e-9);
    expectAt(outer.at(5 * pi).first, 2.2, 2);
    expectAt(driveAlong(ring, {.speed = 0.9, .reversed = true, .offset = -0.2}).at(pi).first, -1.8, 2);
    EXPECT_NEAR((driveAlong(ring, {.offset = -0.2, .weave = 0.1}).at(1).first - Vec2(0, 2)).norm(), 2.1,
                1e-9);

    Diagnostics problems;
    const auto circuit = std::make_shared<const Road>(
        readRoad(readFile(bundledModels() / "roads/circuit.road.yaml"), "c.road.yaml", problems));
    EXPECT_THAT(textsOf(problems), testing::IsEmpty());
    for (const SectionKind& kind : sectionKinds())
        EXPECT_GT(std::ranges::count(circuit->sections, kind.type, &RoadSection::type), 0) << kind.type;
    for (const bool reversed : {false, true}) {
        const LaneDrive lap = driveAlong(circuit, {.speed = 2, .reversed = reversed, .offset = -0.2});
        for (int step = 0; step < 400; ++step) {
            const double time = lap.duration * step / 390;
            const auto [place, way] = lap.at(time);
            ASSERT_LT(((lap.at(time + 1e-5).first - place) / 1e-5 - way).norm(), 1e-3) << time;
            ASSERT_EQ(circuit->areas.at(place), reversed ? RoadArea::LeftLane : RoadArea::RightLane) << time;
        }
    }
}

} // namespace
} // namespace rigsight
