// The road sections for zebra crossings, blocked areas and traffic islands.

#include "core/roads/section_builder.h"
#include <algorithm>

namespace rigsight {
namespace {

void buildZebra(SectionBuilder& builder) {
    const double length = builder.entry.number("length");
    builder.section.middle.straight(length);
    builder.addPlainRoad();
    builder.addMarking("zebra_crossing", {{length / 2, 0}}, {length, 0});
    builder.addSignBefore("zebra_crossing", 0.4);
}

void buildBlocked(SectionBuilder& builder) {
    const double length = builder.entry.number("length");
    const double width = builder.entry.number("width");
    const double slope = width / std::tan(60 * degree);
    if (width > builder.lane)
        builder.entry.refuse("width", "must be no more than the lane's");
    if (length <= 2 * slope + 0.01)
        builder.entry.refuse("length", "is too short for the slanting ends of that width");
    builder.section.middle.straight(length);
    builder.addPlainRoad();
    const double edge = -builder.lane;
    const Outline area{{0, edge}, {slope, edge + width}, {length - slope, edge + width}, {length, edge}};
    builder.addHatched("blocked_area", area);
    builder.addStroke(area);
    builder.addArea(RoadArea::Nothing, area);
    builder.addSignBefore("oncoming_traffic", 0.4);
}

void buildIsland(SectionBuilder& builder) {
    const double half = builder.entry.number("island_width") / 2;
    const double zebra = builder.entry.number("zebra_length");
    const double taper = builder.entry.number("curve_length");
    const double handle = taper * builder.entry.number("curvature");
    const auto edgeOf = [&](const Station& start, double side) {
        return Curve(start)
            .bezier({handle, 0}, {taper - handle, side * half}, {taper, side * half})
            .straight(zebra)
            .bezier({handle, 0}, {taper - handle, -side * half}, {taper, -side * half});
    };
    builder.section.middle = edgeOf(builder.start, -1);
    builder.section.farMiddle = edgeOf(builder.start, 1);
    if (builder.section.middle.tightestRadius() < builder.lane * 0.6)
        builder.entry.refuse("curve_length",
                             "is too short to lead lanes this wide round an island this wide");
    builder.addPlainRoad();

    const Curve right = edgeOf({}, -1);
    const double bend = (right.length() - zebra) / 2;
    Outline nose = right.line(0, 0, bend);
    std::ranges::reverse_copy(edgeOf({}, 1).line(0, 0, bend), std::back_inserter(nose));
    nose.pop_back();
    const double length = 2 * taper + zebra;
    builder.addHatched("traffic_island", nose);
    builder.addHatched("traffic_island", moved(Station{{length, 0}, pi}.frame(), nose));
    const bool striped = builder.entry.choice("marking") == "zebra";
    for (const double side : {-1, 1}) {
        builder.addStroke({{length / 2 + side * zebra / 2, -half}, {length / 2 + side * zebra / 2, half}});
        builder.addMarking(striped ? "zebra_crossing" : "crossing_lines",
                           {{length / 2, side * (half + builder.lane / 2)}}, {zebra, builder.lane});
    }
    const double signAt = taper * 0.625;
    builder.addSign("pass_right", {{signAt, 0}});
    builder.addSign("pass_right", {{length - signAt, 0}, pi});
    if (striped)
        builder.addSign("zebra_crossing", {right.beside(signAt, -builder.lane - signMargin)});
}

} // namespace

SectionKind zebraSection() {
    return {"zebra_crossing",
            6,
            "Zebra crossing",
            {lengthField("length", "0.45", "Of the stripes", 0.05, 20)},
            buildZebra,
            "",
            true,
            "missing"};
}

SectionKind blockedSection() {
    return {"blocked_area",
            8,
            "Blocked area",
            {lengthField("length", "1", "Of the section"),
             lengthField("width", "0.2", "How far it reaches into the right lane", 0.03)},
            buildBlocked,
            "",
            true};
}

SectionKind islandSection() {
    return {"traffic_island",
            9,
            "Traffic island",
            {lengthField("island_width", "0.3", "Between the lanes", 0.05, 20),
             lengthField("zebra_length", "0.45", "The length of the straight part", 0.05, 20),
             lengthField("curve_length", "0.8", "The length of each part that widens", 0.1, 100),
             {"curvature", RoadField::Type::Number, "0.4",
              "How far the Bézier control points reach, as a fraction of that length", 0.05, 0.95},
             choiceField("marking", "zebra", {"zebra", "lines"}, "What is painted across the lanes")},
            buildIsland,
            "",
            true,
            "solid"};
}

} // namespace rigsight
