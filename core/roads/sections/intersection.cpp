// The intersection section: its arms, guide lines, and right-of-way signs and markings.

#include "core/base/numbers.h"
#include "core/roads/markings.h"
#include "core/roads/section_builder.h"

namespace rigsight {
namespace {

/// The arms, counter-clockwise from the one straight ahead.
enum Arm { North, West, South, East };

class IntersectionBuilder {
public:
    explicit IntersectionBuilder(SectionBuilder& builder)
        : builder_(builder),
          lane_(builder.lane),
          angle_(builder.entry.number("angle")),
          reach_(builder.entry.number("size", 4.5 * lane_) / 2),
          turn_(builder.entry.choice("turn")),
          rule_(builder.entry.choice("rule")),
          exit_(armNamed(turn_)),
          closed_(armNamed(builder.entry.choice("closed"))) {
        if (const double least = 2 * std::max(cornerOf(North), cornerOf(West)) + 0.1; 2 * reach_ < least)
            builder.entry.refuse("size", "must be at least " + formatNumber(least + 0.005, 3) +
                                             " m for these lanes at this angle");
        if (closed_ == exit_)
            builder.entry.refuse("closed",
                                 "is the arm by which the road leaves; choose another, or another turn");
    }

    void build() {
        const double mouth = lane_ / std::sin(angle_);
        const double turn = std::remainder(outwards(exit_).heading, 2 * pi);
        Curve& middle = builder_.section.middle.straight(reach_ - mouth);
        (exit_ == North ? middle.straight(2 * mouth) : middle.arc(mouth / std::tan(std::abs(turn) / 2), turn))
            .straight(reach_ - mouth);
        builder_.addLanes();
        builder_.section.intersection = {turn_, rule_, angle_, builder_.start.then({reach_, 0}).point,
                                         reach_};
        for (const int arm : {South, West, North, East})
            if (arm == closed_)
                closeArm(arm);
            else
                addArm(arm, mouth);
        addGuides(mouth);
        for (const int arm : {South, West, North, East})
            if (arm != closed_)
                addRules(arm);
    }

private:
    static int armNamed(const std::string& way) {
        const std::map<std::string, int> arms{
            {"straight", North}, {"left", West}, {"right", East}, {"none", -1}};
        return arms.at(way);
    }

    /// Returns the pose at the centre that faces out along an arm, in the section's frame.
    Station outwards(int arm) const {
        return {{reach_, 0}, (arm < South ? 0 : pi) + (arm % 2 == 0 ? 0 : angle_)};
    }
    Station inWorld(const Station& own) const { return builder_.start.then(own.point, own.heading); }
    /// Returns the distance along an arm at which its left edge, looking outwards, meets the next arm's edge.
    double cornerOf(int arm) const { return lane_ / std::tan((arm % 2 == 0 ? angle_ : pi - angle_) / 2); }
    Vec2 cornerPointOf(int arm) const { return inWorld(outwards(arm)).then({cornerOf(arm), lane_}).point; }

    void addArm(int arm, double mouth) {
        const bool driven = arm == South || arm == exit_;
        const bool inwards = arm == South;
        const Curve curve = Curve(inwards ? builder_.start : inWorld(outwards(arm))).straight(reach_);
        LaneLines& lines =
            builder_.section.intersection->arms[std::array{"north", "west", "south", "east"}[arm]];
        const std::array starts{cornerOf(inwards ? arm + 1 : arm), mouth, cornerOf(inwards ? arm : arm + 1)};
        for (int side = 0; side < 3; ++side) {
            const auto stretchFrom = [&](double near) {
                return inwards ? std::pair(0.0, reach_ - near) : std::pair(near, reach_);
            };
            const double offset = lane_ * (1 - side);
            *std::array{&lines.left, &lines.middle, &lines.right}[side] =
                curve.line(offset, stretchFrom(starts[side]).first, stretchFrom(starts[side]).second);
            // An edge runs on by half its width, to fill the corner.
            const auto [from, to] = stretchFrom(starts[side] * (side == 1 ? 1 : 1 - lineWidth / 2 / lane_));
            builder_.runs.push_back({curve, offset, from, to,
                                     (driven ? std::array{"left", "middle", "right"}
                                             : std::array{"side_edge", "side_middle", "side_edge"})[side],
                                     builder_.section.styles[side]});
        }
        builder_.addArea(RoadArea::SideRoad, moved(outwards(arm).frame(), Outline{{0, 0},
                                                                                  {cornerOf(arm + 1), -lane_},
                                                                                  {reach_, -lane_},
                                                                                  {reach_, lane_},
                                                                                  {cornerOf(arm), lane_}}));
    }

    void closeArm(int arm) {
        const Vec2 from = cornerPointOf(arm == West ? arm : (arm + 3) % 4);
        const Vec2 way = cornerPointOf(arm == West ? North : arm) - from;
        const char* own = arm == West ? "left" : "right";
        builder_.runs.push_back({Curve({from, std::atan2(way.y(), way.x())}).straight(way.norm()), 0, 0,
                                 way.norm(), exit_ == North ? own : "side_edge",
                                 builder_.section.styles[arm == West ? 0 : 2]});
        builder_.areas.push_back(
            {RoadArea::SideRoad, {from, from + way, builder_.section.intersection->centre}});
    }

    /// Adds the lane lines across the junction: dashed around a turn, and unpainted when the road goes
    /// straight on.
    void addGuides(double mouth) {
        const Curve& middle = builder_.section.middle;
        const auto add = [&](const char* role, double offset, double near, double far) {
            builder_.runs.push_back({middle, offset, reach_ - near, middle.length() - reach_ + far, role,
                                     exit_ == North ? "missing" : "dashed"});
        };
        add("middle", 0, mouth, mouth);
        for (const int arm : {West, East}) {
            const bool left = arm == West;
            Outline& edge = left ? builder_.section.lines.left : builder_.section.lines.right;
            if (arm == exit_)
                edge = {edge.front(), cornerPointOf(left ? West : South), edge.back()};
            else if (exit_ != North)
                add(left ? "left" : "right", left ? lane_ : -lane_, mouth, mouth);
            else if (arm != closed_)
                add(left ? "left" : "right", left ? lane_ : -lane_, cornerOf(left ? West : South),
                    cornerOf(left ? North : East));
        }
    }

    /// Adds the signs and markings for traffic that enters along an arm.
    void addRules(int arm) {
        const Station out = outwards(arm);
        const auto placeAt = [&](double distance, double aside) { return out.then({distance, aside}, pi); };
        const double corner = cornerOf(arm);
        const double line = std::max(corner, lane_ / std::sin(angle_));
        const bool ours = arm % 2 == 0;
        const bool waits = rule_ != "equal" && ours != rule_.starts_with("priority");
        const bool stops = rule_.ends_with("stop");
        if (waits || (rule_ == "equal" && exit_ == North))
            builder_.addMarking(stops ? "stop_line" : "give_way_line", placeAt(line + 0.02, lane_ / 2));
        if (const char* own = stops ? "stop" : "yield"; rule_ != "equal")
            builder_.addSign(waits ? own : "priority",
                             placeAt(std::min(corner + 0.5, reach_), lane_ + signMargin));
        if (exit_ == North || (arm != South && arm != exit_))
            return;
        const std::string way = (arm == South) == (exit_ == West) ? "left" : "right";
        builder_.addSign("turn_" + way,
                         placeAt(std::min(corner + 0.2, (corner + reach_) / 2), lane_ + signMargin));
        builder_.addMarking(way + "_arrow", placeAt(line + 0.35, lane_ / 2));
    }

    SectionBuilder& builder_;
    double lane_, angle_, reach_;
    std::string turn_, rule_;
    int exit_, closed_;
};

} // namespace

SectionKind intersectionSection() {
    return {
        "intersection",
        7,
        "Intersection",
        {choiceField("turn", "straight", {"straight", "left", "right"},
                     "The direction in which the road leaves"),
         choiceField("rule", "equal", {"equal", "yield", "stop", "priority_yield", "priority_stop"},
                     "The right of way of the incoming road. With priority, the other road yields or stops"),
         lengthField("size", "",
                     "The distance from the end of one arm to the end of the opposite arm. The default is "
                     "4.5 lane widths",
                     0.1, 200),
         {"angle", RoadField::Type::Angle, "90deg", "The angle from straight ahead to the left arm",
          30 * degree - 1e-9, 150 * degree + 1e-9},
         choiceField("closed", "none", {"none", "left", "straight", "right"}, "An arm to leave out")},
        [](SectionBuilder& builder) { IntersectionBuilder(builder).build(); },
        "turn: straight, rule: equal",
        true};
}

} // namespace rigsight
