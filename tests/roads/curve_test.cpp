// The plane geometry under a road: curves by arc length, the area map, and the polygons of its paint.

#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/roads/area_map.h"
#include "core/roads/curve.h"
#include "core/roads/lettering.h"
#include "core/roads/markings.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

double paintedAreaOf(const Outlines& paint) {
    double area = 0;
    for (const Outline& polygon : paint)
        area += std::abs(areaOf(polygon));
    return area;
}

TEST(RoadCurves, AnArcTurnsAboutItsCentreAndDistancesAreClamped) {
    Curve curve({{1, 1}, pi / 2});
    curve.straight(1).arc(2, -pi / 2);
    EXPECT_DOUBLE_EQ(curve.length(), 1 + pi);
    EXPECT_DOUBLE_EQ(curve.tightestRadius(), 2);
    const Station middle = curve.at(1 + pi / 2);
    EXPECT_TRUE(middle.point.isApprox(Vec2(3 - std::numbers::sqrt2, 2 + std::numbers::sqrt2)));
    EXPECT_DOUBLE_EQ(middle.heading, pi / 4);
    EXPECT_DOUBLE_EQ(middle.curvature, -0.5);
    EXPECT_TRUE(curve.at(-1).point.isApprox(Vec2(1, 1)));
    EXPECT_TRUE(curve.at(99).point.isApprox(Vec2(3, 4)));
    EXPECT_TRUE(curve.beside(2, -5).isApprox(Vec2(3, 2))) << "an offset stops at the centre";
}

TEST(RoadCurves, AParabolaHasItsAnalyticLengthAndCurvature) {
    // y = x² from 0 to 1, raised to a cubic.
    Curve curve;
    curve.bezier({1.0 / 3, 0}, {2.0 / 3, 1.0 / 3}, {1, 1});
    const auto lengthTo = [](double x) { return x * std::sqrt(1 + 4 * x * x) / 2 + std::asinh(2 * x) / 4; };
    EXPECT_NEAR(curve.length(), lengthTo(1), 1e-10);
    EXPECT_NEAR(curve.tightestRadius(), 0.5, 1e-9);
    const Station station = curve.at(lengthTo(0.3));
    EXPECT_LT((station.point - Vec2(0.3, 0.09)).norm(), 1e-10);
    EXPECT_NEAR(station.heading, std::atan(0.6), 1e-10);
    EXPECT_NEAR(station.curvature, 2 / std::pow(1.36, 1.5), 1e-9);
}

TEST(RoadCurves, RandomCurvesHaveUnitSpeedAndScaleAboutTheOrigin) {
    Rng rng(3);
    for (int trial = 0; trial < 20; ++trial) {
        Curve curve({{1, -2}, rng.angle()});
        curve.arc(2, rng.between(0.5, 3)).bezier({1, 0}, {2, 1}, {3, rng.between(-1, 1)}).straight(1);
        const double distance = rng.between(0, curve.length() - 1e-5);
        const Station station = curve.at(distance);
        EXPECT_LT(((curve.at(distance + 1e-6).point - station.point) / 1e-6 - station.ahead()).norm(), 1e-4);
        const double radius = curve.tightestRadius();
        curve.scaleBy(3);
        EXPECT_LT((curve.at(3 * distance).point - 3 * station.point).norm(), 1e-9);
        EXPECT_NEAR(curve.tightestRadius(), 3 * radius, 1e-9);
    }
}

TEST(RoadCurves, ALinesChordsStayWithinATenthOfAMillimetre) {
    const Outline line = Curve().arc(2, pi).line(-0.4);
    EXPECT_TRUE(line.back().isApprox(Vec2(0, 4.4)));
    for (size_t i = 1; i < line.size(); ++i)
        EXPECT_NEAR(((line[i - 1] + line[i]) / 2 - Vec2(0, 2)).norm(), 2.4, 1e-4);
    EXPECT_EQ(Curve().straight(50).stops(1, 7), (std::vector<double>{1, 7}));
}

TEST(RoadAreas, TheEarlierAreaWinsWhicheverWayPatchesWind) {
    const AreaMap map({{RoadArea::Parking, rectangle({-3, -3}, {3, 3})},
                       {RoadArea::LeftLane, {{0, 0}, {0, 2}, {2, 0}}},
                       {RoadArea::Nothing, rectangle({-2, -2}, {-1, -1})},
                       {RoadArea::RightLane, {{0, 0}, {1, 1}, {2, 2}}}},
                      0.7);
    EXPECT_EQ(map.patches().size(), 3) << "a patch with no area is dropped";
    EXPECT_EQ(map.at({0.9, 1}), RoadArea::LeftLane);
    EXPECT_EQ(map.at({1.1, 1}), RoadArea::Parking);
    EXPECT_EQ(map.at({-1.5, -1.5}), RoadArea::Nothing);
    EXPECT_EQ(map.at({-2.99, 2.99}), RoadArea::Parking);
    EXPECT_EQ(map.at({-3.01, 0}), RoadArea::Nothing);
}

TEST(RoadPaint, EachLineStyleCoversItsSideOfTheLine) {
    // Lines are 0.02 m wide, and half of a dashed line is painted.
    const std::vector<std::tuple<std::string, double, double>> cases{
        {"solid", 0.02, 0.02},        {"dashed", 0.01, 0.01},        {"missing", 0, 0},
        {"double_solid", 0.04, 0.04}, {"double_dashed", 0.02, 0.02}, {"dashed_solid", 0.02, 0.04},
        {"solid_dashed", 0.04, 0.02}};
    for (const auto& [style, left, right] : cases) {
        Outlines onLeft;
        Outlines onRight;
        for (const Outline& polygon : paintOfLine(Curve().straight(2), 1, 0, 2, style, 0)) {
            onLeft.push_back(sliceOf(polygon, Vec2::UnitY(), 1, 2));
            onRight.push_back(sliceOf(polygon, Vec2::UnitY(), 0, 1));
        }
        EXPECT_NEAR(paintedAreaOf(onLeft), left, 1e-9) << style;
        EXPECT_NEAR(paintedAreaOf(onRight), right, 1e-9) << style;
    }
}

TEST(RoadPaint, DashesContinueFromTheSectionBefore) {
    const Outlines dashes = paintOfLine(Curve().straight(1), 0, 0, 0.6, "dashed", 0.15);
    ASSERT_EQ(dashes.size(), 2);
    EXPECT_NEAR(boundsOf(dashes[0]).max().x(), 0.05, 1e-12);
    EXPECT_NEAR(boundsOf(dashes[1]).min().x(), 0.25, 1e-12);
}

TEST(RoadPaint, MarkingsHaveTheirAreasAndStayInTheirRectangles) {
    const auto paintOf = [](const std::string& kind, const Vec2& size) {
        return paintOfMarking(roadClass(RoadClass::Group::Marking, kind), size);
    };
    EXPECT_NEAR(paintedAreaOf(paintOf("stop_line", {0.04, 0.4})), 0.016, 1e-12);
    EXPECT_NEAR(paintedAreaOf(paintOf("give_way_line", {0.04, 0.4})), 3 * 0.08 * 0.04, 1e-12);
    EXPECT_NEAR(paintedAreaOf(paintOf("zebra_crossing", {0.5, 0.8})), 9 * 0.04 * 0.5, 1e-12);
    EXPECT_NEAR(paintedAreaOf(paintOf("crossing_lines", {0.5, 0.4})), 2 * 5 * 0.04 * 0.02, 1e-12);
    EXPECT_NEAR(paintedAreaOf(paintOf("start_line", {0.06, 0.8})), 0.06 * 0.8 / 2, 1e-12);
    for (const std::string& kind : kindsOf(RoadClass::Group::Marking))
        for (const Outline& polygon : paintOf(kind, {0.6, 0.4}))
            for (const Vec2& corner : polygon)
                ASSERT_TRUE(std::abs(corner.x()) < 0.301 && std::abs(corner.y()) < 0.201) << kind;
}

TEST(RoadPaint, LetteringFillsItsBox) {
    Eigen::AlignedBox2d bounds;
    for (const Outline& polygon : lettering("TEN", {5, 7}, {4, 2}))
        bounds.extend(boundsOf(polygon));
    EXPECT_LT((bounds.min() - Vec2(3, 6)).norm(), 0.01);
    EXPECT_LT((bounds.max() - Vec2(7, 8)).norm(), 0.01);
}

} // namespace
} // namespace rigsight
