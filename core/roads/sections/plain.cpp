// The plain road sections: straights, arcs, Béziers and curves through points.

#include "core/base/numbers.h"
#include "core/roads/section_builder.h"

namespace rigsight {
namespace {

void buildStraight(SectionBuilder& builder) {
    builder.section.middle.straight(builder.entry.number("length"));
    builder.addPlainRoad();
}

template <int Side>
void buildArc(SectionBuilder& builder) {
    const double radius = builder.entry.number("radius");
    if (radius < builder.lane)
        builder.entry.refuse("radius", "must be at least the lane's width of " + formatNumber(builder.lane) +
                                           " m, or the inner edge would cross itself");
    builder.section.middle.arc(radius, Side * builder.entry.number("angle"));
    builder.addPlainRoad();
}

void addBendingRoad(SectionBuilder& builder, const std::string& key) {
    if (const double radius = builder.section.middle.tightestRadius(); !(radius >= builder.lane))
        builder.entry.refuse(key, "makes it bend with a radius of " + formatNumber(radius, 2) +
                                      " m, which is less than the lane's width of " +
                                      formatNumber(builder.lane) + " m");
    builder.addPlainRoad();
}

Vec2 firstControlOf(const RoadEntry& entry) {
    Vec2 point = entry.point("p1");
    if (point.y() != 0 || point.x() < 1e-3)
        entry.refuse("p1", "must lie straight ahead, as in [1, 0], or the road would have a kink");
    return point;
}

void buildQuadratic(SectionBuilder& builder) {
    const Vec2 control = firstControlOf(builder.entry);
    const Vec2 end = builder.entry.point("p2");
    builder.section.middle.bezier(control * 2 / 3, (2 * control + end) / 3, end);
    addBendingRoad(builder, "p2");
}

void buildCubic(SectionBuilder& builder) {
    const Vec2 first = firstControlOf(builder.entry);
    builder.section.middle.bezier(first, builder.entry.point("p2"), builder.entry.point("p3"));
    addBendingRoad(builder, "p2");
}

/// Builds a smooth road through points. At each point it is tangent to the circle through that point and its
/// neighbours.
void buildCustom(SectionBuilder& builder) {
    Outline points{Vec2::Zero()};
    for (const Yaml& item : builder.entry["points"].items())
        if (const Vec2 point(item.numbers({Unit::Metre, Unit::Metre}).data());
            (point - points.back()).norm() > 1000)
            item.refuse("lies over 1000 m from the last");
        else if ((point - points.back()).norm() > 1e-6)
            points.push_back(point);
    if (points.size() < 2)
        builder.entry.refuse("points", "must hold at least one point after the start");
    Curve& middle = builder.section.middle;
    Vec2 way = Vec2::UnitX();
    for (size_t i = 1; i < points.size(); ++i) {
        const Vec2 leg = points[i] - points[i - 1];
        const Vec2 next = i + 1 < points.size() ? Vec2(points[i + 1] - points[i]) : Vec2::Zero();
        way = next.isZero() ? Vec2(2 * leg * leg.dot(way) / leg.squaredNorm() - way)
                            : Vec2(leg / leg.squaredNorm() + next / next.squaredNorm()).normalized();
        const Eigen::Affine2d toEnd = middle.end().frame().inverse() * builder.start.frame();
        middle.bezier({leg.norm() / 3, 0}, toEnd * (points[i] - way * leg.norm() / 3), toEnd * points[i]);
    }
    addBendingRoad(builder, "points");
}

} // namespace

std::vector<SectionKind> plainSections() {
    using enum RoadField::Type;
    const RoadFields arc{lengthField("radius", "", "The radius of the middle line"),
                         {"angle", Angle, "", "The angle through which the road turns", 1e-3, 2 * pi + 1e-9}};
    const RoadField first{"p1", Point, "", "The first control point, straight ahead of the start"};
    const std::string end = "The end point, ahead and to the left of the start";
    return {{"straight",
             0,
             "Straight",
             {lengthField("length", "1", "Of the section")},
             buildStraight,
             "length: 1"},
            {"left_arc", 1, "Left arc", arc, buildArc<1>, "radius: 1.5, angle: 90deg"},
            {"right_arc", 2, "Right arc", arc, buildArc<-1>, "radius: 1.5, angle: 90deg"},
            {"quad_bezier",
             3,
             "Quadratic Bézier",
             {first, {"p2", Point, "", end}},
             buildQuadratic,
             "p1: [1.5, 0], p2: [3, 1]"},
            {"cubic_bezier",
             4,
             "Cubic Bézier",
             {first, {"p2", Point, "", "The second control point"}, {"p3", Point, "", end}},
             buildCubic,
             "p1: [1.5, 0], p2: [1.5, 1], p3: [3, 1]"},
            {"custom",
             10,
             "Through points",
             {{"points", Free, "",
               "A list of [x, y] after the start, which a smooth middle line passes through"}},
             buildCustom,
             "points: [[1.5, 0.2], [3, 0]]"}};
}

} // namespace rigsight
