#include "core/roads/road_fields.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/roads/road_classes.h"
#include <algorithm>
#include <map>

namespace rigsight {

Unit RoadField::unit() const {
    if (type == Type::Angle)
        return Unit::Radian;
    return type == Type::Length ? Unit::Metre : Unit::None;
}

RoadField lengthField(std::string key, std::string usual, std::string help, double min, double max) {
    return {std::move(key), RoadField::Type::Length, std::move(usual), std::move(help), min, max};
}

RoadField choiceField(std::string key, std::string usual, std::vector<std::string> choices,
                      std::string help) {
    return {.key = std::move(key),
            .type = RoadField::Type::Choice,
            .usual = std::move(usual),
            .help = std::move(help),
            .choices = std::move(choices)};
}

const RoadFields& roadFields() {
    using enum RoadField::Type;
    static const RoadFields fields{
        lengthField("lane_width", "0.4", "The width of each of the two lanes, from line to line", 0.1, 10),
        {"scale", Number, "1",
         "Multiplies every length, including the defaults; 10 gives a road for real cars", 0.1, 100},
        {"close_loop", Flag, "false", "Adds a Bézier from the end back to the start"},
        {"random/seed", Number, "", "A seed for a random road, which replaces `sections`", 0, 4294967295.0},
        lengthField("random/length", "40", "The approximate length of the random road", 20, 5000),
        lengthField("tiles/size", "2", "The side of a ground tile", 0.25, 50),
        {"tiles/pixels", Number, "512", "Along that side", 16, 4096},
        {"labels/least_visible", Number, "0.5",
         "A box is kept when more than this share of its object is not hidden", 0, 1},
        {"labels/sign_angle", Angle, "80deg",
         "A sign gets a box only when it is seen from within this angle of its front", 0, pi},
        {"labels/drop_behind", Flag, "false",
         "Drops an object that reaches behind the camera, as KITcar does"},
        lengthField("labels/lane_range", "10", "Lane lines are given up to this distance from the camera",
                    0.1)};
    return fields;
}

const RoadFields& objectFields() {
    using enum RoadField::Type;
    using enum RoadClass::Group;
    const auto listOf = [](const std::string& key, const std::string& example, const RoadField& kind,
                           const std::string& offset, const std::vector<std::string>& sizes) {
        RoadField list{.key = key, .type = List, .example = example};
        list.items = {
            kind,
            lengthField("at", "", "The distance along the middle line, from the start of its section or road",
                        0, 1e5),
            lengthField("offset", "", "To the left of the middle line. By default " + offset, -100, 100),
            {"angle", Angle, "0", "The rotation to the left; at 180deg it faces oncoming traffic",
             -2 * pi - 1e-3, 2 * pi + 1e-3}};
        const std::map<std::string, std::string> helps{
            {"depth", "Along the road"}, {"width", "Across the road"}, {"height", "From the ground"}};
        for (const std::string& size : sizes)
            list.items.push_back(lengthField(size, "", helps.at(size) + ". By default its kind's", 0.03, 20));
        return list;
    };
    static const RoadFields fields{
        listOf("obstacles", "{at: 0.2}", choiceField("kind", "static", kindsOf(Obstacle), "Its class"),
               "the middle of the right lane", {"depth", "width", "height"}),
        listOf("signs", "{kind: stop, at: 0.2}", choiceField("kind", "", kindsOf(Sign), "Its class"),
               "0.1 beyond the right edge", {}),
        listOf("markings", "{kind: zone_30_start, at: 0.2}",
               choiceField("kind", "", kindsOf(Marking), "Its class"),
               "the middle of the right lane, or of the road for one that crosses it", {"depth", "width"})};
    return fields;
}

const RoadFields& driveFields() {
    using enum RoadField::Type;
    static const RoadFields fields{
        {"speed", Number, "", "The speed along the lane, in metres per second", 1e-6, 1e4},
        choiceField("lane", "right", {"right", "left", "middle"}, "Which lane, as the driver sees it"),
        {"reverse", Flag, "false", "Drives from the end of the road to its start"},
        lengthField("offset", "0", "The offset to the left of the lane's middle, up to half the lane's width",
                    -500, 500),
        lengthField("start", "0", "The distance already driven at time 0", 0, 1e6),
        lengthField("weave", "0", "How far the robot weaves to either side", 0, 1000),
        {"weave_period", Number, "4", "The period of the weaving, in seconds", 0.01, 1e6},
        lengthField("height", "",
                    "The height of the model's origin. By default it is unchanged, or raised if part of the "
                    "model would be under the road",
                    -1000)};
    return fields;
}

RoadEntry::RoadEntry(Yaml map, RoadFields fields, std::vector<std::string> otherKeys)
    : map_(std::move(map)), fields_(std::move(fields)) {
    std::map<std::string, std::vector<std::string>> below;
    for (const RoadField& each : fields_) {
        const size_t slash = each.key.find('/');
        if (slash == std::string::npos || !below.contains(each.key.substr(0, slash)))
            otherKeys.push_back(each.key.substr(0, slash));
        if (slash != std::string::npos)
            below[each.key.substr(0, slash)].push_back(each.key.substr(slash + 1));
    }
    map_.allowOnly(otherKeys);
    for (const auto& [key, keys] : below)
        map_[key].allowOnly(keys);
}

Yaml RoadEntry::operator[](const std::string& key) const {
    const size_t slash = key.find('/');
    return slash == std::string::npos ? map_[key] : map_[key.substr(0, slash)][key.substr(slash + 1)];
}

const RoadField& RoadEntry::field(const std::string& key) const {
    const RoadField& found = *std::ranges::find(fields_, key, &RoadField::key);
    if (found.usual.empty() && found.type != RoadField::Type::List && !(*this)[key])
        refuse(key, "is missing");
    return found;
}

double RoadEntry::number(const std::string& key) const {
    const RoadField& own = field(key);
    const Yaml value = (*this)[key];
    if (!value)
        return parseQuantity(own.usual, own.unit()).value();
    if (const auto bare = parseQuantity(value.text(), Unit::None); own.type == RoadField::Type::Angle &&
                                                                   bare && std::abs(*bare) > own.max &&
                                                                   std::abs(*bare) * degree <= own.max)
        value.refuse("is in radians unless it has a unit; for degrees write " + value.text() + "deg");
    if (const auto angle =
            own.type == RoadField::Type::Angle ? parseQuantity(value.text(), Unit::Radian) : std::nullopt;
        angle && (*angle < own.min || *angle > own.max))
        value.refuse("is " + inQuotes(value.text()) + ", which is not from " +
                     formatNumber(own.min / degree, 3) + "deg to " + formatNumber(own.max / degree, 3) +
                     "deg");
    return value.number(own.unit(), own.min, own.max);
}

std::string RoadEntry::choice(const std::string& key) const {
    const RoadField& own = field(key);
    std::string chosen = (*this)[key].text(own.usual);
    if (std::ranges::count(own.choices, chosen) == 0) {
        const std::string hint = didYouMean(chosen, own.choices);
        refuse(key, "is " + inQuotes(chosen) + ", which is unknown" +
                        (hint.empty() ? "; there are " + join(own.choices, ", ") : hint));
    }
    return chosen;
}

bool RoadEntry::flag(const std::string& key) const {
    return (*this)[key].flag(field(key).usual == "true");
}

Vec2 RoadEntry::point(const std::string& key) const {
    const double most = field(key).max;
    Vec2 point((*this)[key].numbers({Unit::Metre, Unit::Metre}).data());
    if (point.norm() > most)
        refuse(key, "lies over 1000 m away");
    return point;
}

std::vector<RoadEntry> RoadEntry::list(const std::string& key) const {
    const std::vector<Yaml> items = (*this)[key].items();
    std::vector<RoadEntry> entries;
    entries.reserve(items.size());
    for (const Yaml& item : items)
        entries.emplace_back(item, field(key).items);
    return entries;
}

void RoadEntry::refuse(const std::string& key, const std::string& reason) const {
    const Yaml value = (*this)[key];
    throw Failure(value ? value.where() : map_.where(), "value-invalid", key + " " + reason);
}

std::string flowTextOf(const Yaml& value) {
    if (!value.isList() && !value.isMap())
        return value.text("");
    std::vector<std::string> parts;
    if (value.isList()) {
        std::ranges::transform(value.items(), std::back_inserter(parts), flowTextOf);
        return "[" + join(parts, ", ") + "]";
    }
    std::ranges::transform(value.entries(), std::back_inserter(parts),
                           [](const auto& entry) { return entry.first + ": " + flowTextOf(entry.second); });
    return "{" + join(parts, ", ") + "}";
}

} // namespace rigsight
