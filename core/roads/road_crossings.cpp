#include "core/roads/road_crossings.h"

#include <fmt/core.h>
#include <functional>
#include <set>
#include <utility>

namespace rigsight {

namespace {

constexpr size_t mostCrossingWarnings = 20;

struct Sample {
    Vec2 point;
    double distance;
};

/// Points of the middle line, in square cells as wide as the road.
class SampleGrid {
public:
    explicit SampleGrid(double width) : width_(width) {}

    void add(const Sample& sample) { cells_[cellOf(sample.point, 4)].push_back(sample); }

    /// Returns a sample that `fits` in the point's cell or a neighbouring one, or null.
    const Sample* find(const Vec2& point, const std::function<bool(const Sample&)>& fits) const {
        for (int near = 0; near < 9; ++near)
            if (const auto cell = cells_.find(cellOf(point, near)); cell != cells_.end())
                if (const auto found = std::ranges::find_if(cell->second, fits); found != cell->second.end())
                    return &*found;
        return nullptr;
    }

private:
    /// `near`, from 0 to 8, selects one of the 3x3 cells around the point; 4 is the point's own.
    std::pair<int, int> cellOf(const Vec2& point, int near) const {
        const Eigen::Array2i cell = (point.array() / width_).floor().cast<int>();
        return {cell.x() + near % 3 - 1, cell.y() + near / 3 - 1};
    }

    double width_;
    std::map<std::pair<int, int>, std::vector<Sample>> cells_;
};

/// Warns where another section runs over a parking spot, or across an intersection's arm instead of along it.
void warnOfTrespasses(const Road& road, const SampleGrid& grid, Diagnostics& problems) {
    size_t told = 0;
    for (const RoadSection& section : road.sections) {
        const Sample* found = nullptr;
        const auto seek = [&](const Outline& points, const std::optional<Vec2>& way) {
            for (const Vec2& point : points)
                found = found ? found : grid.find(point, [&](const Sample& sample) {
                    return (sample.point - point).norm() < 0.9 * road.laneWidth &&
                           &road.sectionAt(sample.distance) != &section &&
                           (!way || std::abs(way->dot(road.stationAt(sample.distance).ahead())) < 0.7);
                });
        };
        for (const ParkingLot& lot : section.lots)
            for (const ParkingLot::Spot& spot : lot.spots)
                seek(spot.polygon, std::nullopt);
        if (section.intersection)
            for (const auto& [name, arm] : section.intersection->arms)
                if (const Vec2 way = arm.middle.back() - arm.middle.front(); name != "south")
                    seek({arm.middle.front() + way / 2, arm.middle.back()}, way.normalized());
        if (found && ++told <= mostCrossingWarnings)
            problems.warning(road.sectionAt(found->distance).where, "road-crosses",
                             fmt::format("section {} runs over {} of section {} near ({:.1f}, {:.1f})",
                                         &road.sectionAt(found->distance) - road.sections.data(),
                                         section.intersection ? "an arm" : "a parking spot",
                                         &section - road.sections.data(), found->point.x(),
                                         found->point.y()));
    }
}

} // namespace

void warnOfCrossings(const Road& road, Diagnostics& problems) {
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
    SampleGrid grid(width);
    std::set<std::pair<ptrdiff_t, ptrdiff_t>> told;
    double lastTold = -INFINITY;
    for (int step = 0; step * width / 4 <= road.length() && told.size() < mostCrossingWarnings; ++step) {
        const double distance = step * width / 4;
        const Vec2 point = road.stationAt(distance).point;
        const auto clashes = [&](const Sample& earlier) {
            const double along = distance - earlier.distance;
            return std::min(along, road.closed ? road.length() - along : along) > neighbourly &&
                   (earlier.point - point).norm() < width * 0.97 &&
                   !isInIntersection((earlier.point + point) / 2);
        };
        if (const Sample* other = grid.find(point, clashes))
            if (distance - std::exchange(lastTold, distance) > width &&
                told.emplace(sectionOf(distance), sectionOf(other->distance)).second)
                problems.warning(
                    road.sectionAt(distance).where, "road-crosses",
                    fmt::format(
                        "section {} runs over section {} near ({:.1f}, {:.1f}), outside an intersection",
                        sectionOf(distance), sectionOf(other->distance), point.x(), point.y()));
        grid.add({point, distance});
    }
    warnOfTrespasses(road, grid, problems);
}

std::vector<std::pair<double, double>>
passagesOf(const Curve& curve, const std::vector<const Intersection*>& all, const RoadSection& own) {
    std::vector<std::pair<double, double>> passages;
    const Vec2 halfway = curve.at(curve.length() / 2).point;
    for (const Intersection* other : own.intersection ? std::vector<const Intersection*>() : all) {
        if ((halfway - other->centre).norm() > curve.length() / 2 + other->reach - 1e-3)
            continue;
        // A step no longer than the distance to the intersection's rim cannot cross the rim.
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
