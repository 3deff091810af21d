// The parking area section, with lots on either side of the road.

#include "core/base/numbers.h"
#include "core/roads/section_builder.h"

namespace rigsight {
namespace {

struct WantedSpot {
    std::string kind;
    double width;
};

/// Reads a lot's spots. Each is a kind, or a map of a kind and a width.
std::vector<WantedSpot> spotsOf(const RoadEntry& lot) {
    const std::vector<std::string> kinds{"free", "occupied", "blocked"};
    const double usual = lot.number("spot_width");
    std::vector<WantedSpot> spots;
    for (const Yaml& item : lot["spots"].items()) {
        if (item.isMap())
            item.allowOnly({"kind", "width"});
        spots.push_back(
            {(item.isMap() ? item["kind"] : item).choice(kinds),
             item.isMap() && item["width"] ? item["width"].number(Unit::Metre, 0.05, 20) : usual});
    }
    if (spots.empty())
        lot.refuse("spots", "must list at least one, as in [free, occupied, blocked]");
    return spots;
}

/// Adds a lot that starts no earlier than the distance `free`, and returns the distance at which it ends.
/// `side` is 1 for the left and -1 for the right.
double addLot(SectionBuilder& builder, const RoadEntry& entry, double side, double free) {
    const double depth = entry.number("depth", side > 0 ? 0.5 : 0.3);
    const double slope = depth / std::tan(entry.number("opening_angle"));
    const double start = entry.number("start", free);
    if (start < free - 1e-9)
        entry.refuse("start",
                     "must be at least " + formatNumber(free, 4) + " m, where the lot before it ends");
    const double near = side * builder.lane;
    const double far = near + side * depth;
    ParkingLot& lot = builder.section.lots.emplace_back(ParkingLot{side > 0 ? "left" : "right"});
    double x = start + slope;
    for (const auto& [kind, width] : spotsOf(entry)) {
        const Outline spot = rectangle({x, std::min(near, far)}, {x + width, std::max(near, far)});
        const Station middle{centroidOf(spot)};
        lot.spots.push_back({kind, moved(builder.start.frame(), spot)});
        if (side > 0 || kind == "blocked")
            for (const double edge : {x, x + width})
                builder.addStroke({{edge, near}, {edge, far}});
        if (kind == "occupied")
            builder.addObject(roadClass(RoadClass::Group::Obstacle, "parking"), middle);
        if (kind == "blocked") {
            builder.addMarking("parking_x", middle, {width, depth});
            builder.addArea(RoadArea::Nothing, spot);
        }
        x += width;
    }
    const Outline border{{start, near}, {start + slope, far}, {x, far}, {x + slope, near}};
    lot.border = moved(builder.start.frame(), border);
    builder.addStroke(border);
    builder.addArea(RoadArea::Parking, border);
    if (builder.entry["length"] && x + slope > builder.entry.number("length") + 1e-9)
        entry.refuse("spots", "take this lot to " + formatNumber(x + slope, 4) +
                                  " m, which is past the end of its section");
    return x + slope;
}

void buildParking(SectionBuilder& builder) {
    double longest = 1;
    for (const double side : {1, -1}) {
        double free = 0;
        for (const RoadEntry& lot : builder.entry.list(side > 0 ? "left_lots" : "right_lots"))
            free = addLot(builder, lot, side, free);
        longest = std::max(longest, free);
    }
    builder.section.middle.straight(builder.entry.number("length", longest));
    builder.addPlainRoad();
    if (builder.entry.flag("start_line"))
        builder.addMarking("start_line", {{0.03, 0}});
    if (!builder.section.lots.empty())
        builder.addSignBefore("parking", 0);
}

} // namespace

SectionKind parkingSection() {
    using enum RoadField::Type;
    RoadField left{
        .key = "left_lots",
        .type = List,
        .items =
            {{"spots", Free, "",
              "A list of `free`, `occupied` and `blocked`, or of maps of a `kind` and a `width`"},
             lengthField("start", "",
                         "The distance from the start of the section. By default the lot starts where the "
                         "previous one ends",
                         0),
             lengthField("spot_width", "0.35", "Along the road", 0.05, 20),
             lengthField(
                 "depth", "",
                 "The depth from the edge of the road. The default is 0.5 on the left and 0.3 on the right",
                 0.05, 20),
             {"opening_angle", Angle, "60deg", "The angle of the lot's two ends", 10 * degree,
              pi / 2 + 1e-9}},
        .example = "{spots: [free, occupied, blocked]}"};
    RoadField right = left;
    right.key = "right_lots";
    return {"parking_area",
            5,
            "Parking area",
            {lengthField("length", "",
                         "The length of the section. By default it is as long as its lots, and at least 1"),
             {"start_line", Flag, "false", "A chequered line across its start"},
             std::move(left),
             std::move(right)},
            buildParking,
            "right_lots: [{spots: [free, occupied, blocked]}]",
            true};
}

} // namespace rigsight
