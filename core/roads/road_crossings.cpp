#include "core/roads/road_crossings.h"

#include <fmt/core.h>
#include <set>
#include <utility>

namespace rigsight {

void warnOfCrossings(const Road& road, Diagnostics& problems) {
    constexpr size_t mostWarnings = 20;
    struct Sample {
        Vec2 point;
        double distance;
    };
    const double width = 2 * road.laneWidth;
    const auto sectionOf = [&](double distance) { return &road.sectionAt(distance) - road.sections.data(); };
    // On a bend of any allowed radius, two points this far apart along it are more than its width apart.
    const double neighbourly = pi * road.laneWidth * 1.05;
    const auto isInIntersection = [&](const Vec2& point) {
        return std::ranges::any_of(road.sections, [&](const RoadSection& section) {
            return section.intersection &&
                   (point - section.intersection->centre).norm() < section.intersection->reach;
        });
    };
    std::map<std::pair<int, int>, std::vector<Sample>> cells;
    std::set<std::pair<ptrdiff_t, ptrdiff_t>> told;
    double lastTold = -INFINITY;
    for (int step = 0; step * width / 4 <= road.length() && told.size() < mostWarnings; ++step) {
        const double distance = step * width / 4;
        const Vec2 point = road.stationAt(distance).point;
        const Eigen::Array2i cell = (point.array() / width).floor().cast<int>();
        const auto clashes = [&](const Sample& earlier) {
            const double along = distance - earlier.distance;
            return std::min(along, road.closed ? road.length() - along : along) > neighbourly &&
                   (earlier.point - point).norm() < width * 0.97 &&
                   !isInIntersection((earlier.point + point) / 2);
        };
        for (int near = 0; near < 9; ++near) {
            const std::vector<Sample>& samples = cells[{cell.x() + near % 3 - 1, cell.y() + near / 3 - 1}];
            const auto other = std::ranges::find_if(samples, clashes);
            if (other == samples.end())
                continue;
            if (distance - std::exchange(lastTold, distance) > width &&
                told.emplace(sectionOf(distance), sectionOf(other->distance)).second)
                problems.warning(
                    road.sectionAt(distance).where, "road-crosses",
                    fmt::format(
                        "section {} runs over section {} near ({:.1f}, {:.1f}), outside an intersection",
                        sectionOf(distance), sectionOf(other->distance), point.x(), point.y()));
        }
        cells[{cell.x(), cell.y()}].push_back({point, distance});
    }
}

std::vector<std::pair<double, double>>
passagesOf(const Curve& curve, const std::vector<const Intersection*>& all, const RoadSection& own) {
    std::vector<std::pair<double, double>> passages;
    const Vec2 halfway = curve.at(curve.length() / 2).point;
    for (const Intersection* other : own.intersection ? std::vector<const Intersection*>() : all) {
        if ((halfway - other->centre).norm() > curve.length() / 2 + other->reach - 1e-3)
            continue;
        // A step as long as the way to the rim cannot cross it.
        std::optional<double> entered;
        for (double distance = 0; distance < curve.length();) {
            const double outside = (curve.at(distance).point - other->centre).norm() - other->reach;
            if (outside < 0 && !entered)
                entered = distance;
            else if (outside > 0 && entered)
                passages.emplace_back(*std::exchange(entered, std::nullopt), distance);
            distance += std::max(std::abs(outside), 1e-4);
        }
        if (entered)
            passages.emplace_back(*entered, curve.length());
    }
    std::erase_if(passages, [](const auto& passage) { return passage.second - passage.first < 1e-3; });
    std::ranges::sort(passages);
    return passages;
}

} // namespace rigsight
