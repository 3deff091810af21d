#include "core/roads/random_road.h"

#include "core/base/numbers.h"
#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/roads/curve.h"
#include "core/roads/markings.h"
#include "core/roads/road_classes.h"

#include <fmt/format.h>

#include <algorithm>

namespace rigsight {
namespace {

constexpr double cornerShare = 0.33; ///< The most of a leg that a bend at one end may take.

double turnBetween(const Vec2& from, const Vec2& to) {
    return std::atan2(from.x() * to.y() - from.y() * to.x(), from.dot(to));
}

/// Returns the corners of an open road. It never heads backwards, so it cannot cross itself.
Outline openCorners(Rng& rng, double length) {
    Outline corners{Vec2::Zero()};
    double heading = 0;
    for (double gone = 0; gone < length;) {
        const double leg = length - gone < 11 ? length - gone : rng.between(4.5, 7);
        corners.emplace_back(corners.back() + Station{.heading = heading}.ahead() * leg);
        gone += leg + 1e-9;
        const double turn = rng.between(25, 100) * degree;
        const double way = rng.chance(0.5) ? turn : -turn;
        heading = std::clamp(std::abs(heading + way) < 75 * degree ? heading + way : heading - way,
                             -75 * degree, 75 * degree);
    }
    return corners;
}

/// Returns the corners of a loop that goes once around a point. It starts at the origin heading along +X, and
/// its last leg leads back there.
Outline loopCorners(Rng& rng, double length) {
    const int count = std::max(4, static_cast<int>(length / 6.5));
    for (int attempt = 0;; ++attempt) {
        const double wildness = std::pow(0.97, attempt);
        const double phase = rng.angle();
        const double lobes = 2 + static_cast<double>(rng.below(2));
        Outline ring(count);
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * pi * (i + rng.between(-0.2, 0.2) * wildness) / count;
            const double radius = count * (1 + 0.25 * wildness * std::sin(lobes * angle + phase)) +
                                  rng.between(-2.5, 2.5) * wildness;
            ring[i] = Station{.heading = angle}.ahead() * radius;
        }
        const auto legTo = [&](int i) -> Vec2 { return ring[i % count] - ring[(i + count - 1) % count]; };
        double around = 0;
        for (int i = 0; i < count; ++i)
            around += legTo(i).norm();
        const Eigen::Affine2d fitted(
            Eigen::Scaling(length / around, rng.chance(0.5) ? length / around : -length / around));
        ring = moved(fitted, ring);
        bool gentle = true;
        for (int i = 0; i < count; ++i)
            gentle =
                gentle && legTo(i).norm() > 4 && std::abs(turnBetween(legTo(i), legTo(i + 1))) < 105 * degree;
        if (!gentle)
            continue;
        const Station start{ring[0] - legTo(0) * (cornerShare + 0.02), turnBetween(Vec2::UnitX(), legTo(0))};
        ring.insert(ring.begin(), start.point);
        ring.push_back(ring[1]);
        return moved(start.frame().inverse(), ring);
    }
}

/// Writes the sections that pass through a list of corners. Each number is rounded as it is written, and the
/// next leg is aimed from the rounded position, so errors do not accumulate.
class RandomRoad {
public:
    RandomRoad(Rng& rng, double unit, double lane) : rng_(rng), unit_(unit), lane_(lane) {}

    std::vector<std::string> through(const Outline& corners, bool closed) && {
        const auto legTo = [&](size_t i) {
            return (closed && i == 1 ? corners.back() - corners[corners.size() - 2]
                                     : corners[i] - corners[i - 1])
                .norm();
        };
        for (size_t i = 1; i + 1 < corners.size(); ++i) {
            const double ahead = (corners[i] - at_.point).dot(at_.ahead());
            const double degrees =
                std::round(turnBetween(at_.ahead(), corners[i + 1] - at_.then({ahead, 0}).point) / degree);
            const double room = cornerShare * std::min(legTo(i), legTo(i + 1));
            const Bend bend = std::abs(degrees) < 3 ? Bend{} : bendOf(degrees, room);
            fill(ahead - bend.setback);
            if (!bend.text.empty())
                add(bend.text, bend.end);
        }
        if (!closed)
            fill((corners.back() - at_.point).dot(at_.ahead()));
        return std::move(sections_);
    }

private:
    struct Bend {
        double setback = 0; ///< The distance from the bend's start to the corner.
        std::string text;
        Station end;
    };

    static double rounded(double metres) { return std::floor(metres * 100 + 1e-6) / 100; }
    static std::string textOf(double metres) { return formatNumber(metres, 8); }
    const std::string& oneOf(const std::vector<std::string>& words) {
        return words[rng_.below(words.size())];
    }
    std::string anyRule() { return oneOf({"equal", "yield", "stop", "priority_yield", "priority_stop"}); }

    void add(const std::string& text, const Station& end) {
        sections_.push_back("{type: " + text + "}");
        at_ = at_.then(end.point, end.heading);
    }

    Bend bendOf(double degrees, double room) {
        const double turn = degrees * degree;
        const std::string side = degrees > 0 ? "left" : "right";
        const double choice = rng_.unit();
        const auto endFor = [&](double setback) {
            return Vec2(Vec2(1 + std::cos(turn), std::sin(turn)) * setback);
        };
        if (std::abs(degrees) >= 65 && choice < 0.4) {
            const double reach = rounded(unit_);
            return {reach,
                    fmt::format("intersection, turn: {}, rule: {}, size: {}, angle: {}deg", side, anyRule(),
                                textOf(2 * reach), degrees > 0 ? degrees : 180 + degrees),
                    {endFor(reach), turn}};
        }
        if (choice > 0.7) {
            const double handle = rounded(room);
            const Vec2 end = endFor(handle).unaryExpr(&rounded);
            return {handle,
                    fmt::format("quad_bezier, p1: [{}, 0], p2: [{}, {}]", textOf(handle), textOf(end.x()),
                                textOf(end.y())),
                    {end, std::atan2(end.y(), end.x() - handle)}};
        }
        const double lever = std::tan(std::abs(turn) / 2);
        const double radius = rounded(std::min(room * rng_.between(0.85, 1) / lever, 8 * unit_));
        return {radius * lever,
                fmt::format("{}_arc, radius: {}, angle: {}deg{}", side, textOf(radius), std::abs(degrees),
                            rng_.chance(0.25) ? ", middle_line: double_solid" : ""),
                {endFor(radius * lever), turn}};
    }

    void addStraight(double length) {
        length = rounded(length);
        if (length < 0.01)
            return;
        std::string text = "straight, length: " + textOf(length);
        const std::string middle = textOf(rounded(length / 2));
        const double choice = length < 0.9 * unit_ ? 1 : rng_.unit();
        if (choice < 0.25) // in the left lane, since nothing steers round it
            text += fmt::format(", obstacles: [{{at: {}, offset: {}}}]", middle, textOf(lane_ / 2));
        else if (choice < 0.45)
            text += fmt::format(", signs: [{{kind: {}, at: {}}}]", oneOf(kindsOf(RoadClass::Group::Sign)),
                                middle);
        else if (choice < 0.6)
            text += fmt::format(", signs: [{{kind: zone_{1}0_start, at: {0}}}], markings: [{{kind: "
                                "zone_{1}0_start, at: {0}}}]",
                                middle, 1 + rng_.below(9));
        else if (choice < 0.75)
            text += ", middle_line: " + oneOf(lineStyles());
        add(text, {{length, 0}});
    }

    void fill(double length) {
        const auto spot = [&] { return oneOf({"free", "free", "occupied", "blocked"}); };
        const double taper = rounded(0.8 * unit_);
        const double size = rounded(1.8 * unit_);
        const double blocked = rounded(unit_);
        const std::string spots = fmt::to_string(fmt::join(std::array{spot(), spot(), spot()}, ", "));
        const std::string lots = rng_.chance(0.5) ? "left_lots" : "right_lots";
        std::vector<std::pair<double, std::string>> features{
            {0.45, "zebra_crossing"},
            {blocked, "blocked_area, width: " + textOf(lane_ / 2) +
                          (blocked > 1 ? ", length: " + textOf(blocked) : "")},
            {2 * taper + 0.45, "traffic_island, curve_length: " + textOf(taper)},
            {1.8, fmt::format("parking_area, length: 1.8, {}: [{{start: 0.1, spots: [{}]}}]", lots, spots)},
            {size, fmt::format("intersection, rule: {}, size: {}", anyRule(), textOf(size))}};
        std::erase_if(features, [&](const auto& feature) { return feature.first + 0.6 * unit_ > length; });
        if (features.empty() || rng_.chance(0.2))
            return addStraight(length);
        const auto& [own, text] = features[rng_.below(features.size())];
        const double before = rounded(rng_.between(0.5 * unit_, length - own - 0.1 * unit_));
        addStraight(before);
        add(text, {{own, 0}});
        fill(length - before - own);
    }

    Rng& rng_;
    double unit_; ///< The factor on lengths, above 1 for lanes wider than usual.
    double lane_;
    Station at_;
    std::vector<std::string> sections_;
};

} // namespace

std::vector<std::string> randomSections(uint64_t seed, double length, double laneWidth, bool closed) {
    Rng rng(mixKey(0, seed));
    const double unit = std::max(1.0, laneWidth / 0.4);
    const double span = std::max(20.0, length / unit);
    return RandomRoad(rng, unit, laneWidth)
        .through(moved(Eigen::Affine2d(Eigen::Scaling(unit)),
                       closed ? loopCorners(rng, span) : openCorners(rng, span)),
                 closed);
}

} // namespace rigsight
