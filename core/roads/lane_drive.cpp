#include "core/roads/lane_drive.h"

#include "core/roads/road.h"

namespace rigsight {
namespace {

/// A line at one offset from the road's middle, by the distance along that line.
class LanePath {
public:
    LanePath(std::shared_ptr<const Road> road, const DriveSettings& settings)
        : road_(std::move(road)), offset_(settings.reversed ? -settings.offset : settings.offset) {
        for (const RoadSection& section : road_->sections) {
            curves_.push_back(offset_ > 0 && section.farMiddle ? &*section.farMiddle : &section.middle);
            starts_.push_back(starts_.back() + lengthUpTo(*curves_.back(), curves_.back()->length()));
        }
    }

    double length() const { return starts_.back(); }

    Station at(double distance) const {
        const auto start =
            std::prev(std::ranges::upper_bound(starts_.begin() + 1, starts_.end() - 1, distance));
        const Curve& curve = *curves_[start - starts_.begin()];
        double low = 0;
        double high = curve.length();
        for (int step = 0; step < 52; ++step)
            (lengthUpTo(curve, (low + high) / 2) < distance - *start ? low : high) = (low + high) / 2;
        return curve.at(low).then({0, offset_});
    }

private:
    /// An offset line is shorter than its curve by the offset times the change of heading.
    double lengthUpTo(const Curve& curve, double distance) const {
        return distance - offset_ * (curve.at(distance).heading - curve.at(0).heading);
    }

    std::shared_ptr<const Road> road_;
    double offset_;
    std::vector<const Curve*> curves_;
    std::vector<double> starts_{0};
};

} // namespace

LaneDrive driveAlong(std::shared_ptr<const Road> road, const DriveSettings& settings) {
    const bool closed = road->closed;
    const auto lane = std::make_shared<const LanePath>(std::move(road), settings);
    const double duration = std::max(0.0, lane->length() - (closed ? 0 : settings.start)) / settings.speed;
    const auto at = [=](double time) {
        time = closed ? time : std::min(time, duration);
        double gone = settings.start + time * settings.speed;
        gone -= closed ? std::floor(gone / lane->length()) * lane->length() : 0;
        Station station = lane->at(settings.reversed ? lane->length() - gone : gone);
        if (settings.reversed)
            station.heading += pi;
        const double rate = 2 * pi / settings.weavePeriod;
        const double aside = settings.weave * std::sin(rate * time);
        // The velocity ignores how a bend stretches the weaving path, or the heading would jump wherever an
        // arc begins.
        return std::pair<Vec2, Vec2>(station.point + station.left() * aside,
                                     station.ahead() * settings.speed +
                                         station.left() * settings.weave * rate * std::cos(rate * time));
    };
    return {at, duration};
}

} // namespace rigsight
