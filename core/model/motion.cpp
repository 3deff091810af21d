#include "core/model/motion.h"

#include "core/base/units.h"

#include <algorithm>

namespace rigsight {
namespace {

/// Interpolates between the two keyframes on either side of a time.
template <typename Value>
class Between {
public:
    Between(const Keyframes<Value>& keyframes, double time) : keyframes_(keyframes) {
        const auto& keys = keyframes.keys;
        if (keyframes.loops && keys.back().time > 0)
            time -= std::floor(time / keys.back().time) * keys.back().time;
        const auto later = static_cast<size_t>(
            std::ranges::upper_bound(keys, time, {}, &Keyframes<Value>::Key::time) - keys.begin());
        last_ = std::max<size_t>(later, 1) - 1;
        next_ = std::min(later, keys.size() - 1);
        share_ = last_ == next_ ? 0 : (time - timeOf(last_)) / (timeOf(next_) - timeOf(last_));
    }

    const Value& last() const { return keyframes_.keys[last_].value; }

    /// The change since the last key, where `step(a, b)` is the whole change from one value to another.
    template <typename Step>
    auto change(Step step) const {
        using Change = decltype(step(last(), last()));
        const auto across = [&](size_t key) {
            return step(keyframes_.keys[key].value, keyframes_.keys[std::min(key + 1, count() - 1)].value);
        };
        const auto rateAt = [&](size_t key) -> Change {
            if (key == 0 || key + 1 == count())
                return across(key) * 0;
            const Change before = across(key - 1) / (timeOf(key) - timeOf(key - 1));
            const Change after = across(key) / (timeOf(key + 1) - timeOf(key));
            // The tangent is like a harmonic mean: zero at a pause or a reversal, so the curve never
            // overshoots a key.
            const double forward = before.norm();
            const double onward = after.norm();
            return (before * onward + after * forward) / std::max(forward + onward, 1e-300);
        };
        const double s = share_;
        if (!keyframes_.smooth)
            return Change(across(last_) * s);
        return Change(across(last_) * s * s * (3 - 2 * s) + (rateAt(last_) * (1 - s) - rateAt(next_) * s) *
                                                                s * (1 - s) *
                                                                (timeOf(next_) - timeOf(last_)));
    }

private:
    size_t count() const { return keyframes_.keys.size(); }
    double timeOf(size_t key) const { return keyframes_.keys[key].time; }

    const Keyframes<Value>& keyframes_;
    size_t last_;
    size_t next_;
    double share_;
};

/// The arc that joins two legs.
struct Corner {
    double setback = 0; ///< The distance from the waypoint to where the arc meets each leg.
    double length = 0;
    Vec3 curvature = Vec3::Zero();
};

Corner cornerOf(const Vec3& legIn, const Vec3& legOut, double radius) {
    const Vec3 along = legIn.normalized();
    const Vec3 aside = legOut.normalized() - along * along.dot(legOut.normalized());
    if (radius <= 0 || aside.norm() < 1e-9)
        return {};
    const double turn = std::atan2(aside.norm(), along.dot(legOut.normalized()));
    const double setback = std::min(radius * std::tan(turn / 2), std::min(legIn.norm(), legOut.norm()) / 2);
    const double fitted = setback / std::tan(turn / 2);
    return {setback, fitted * turn, aside.normalized() / fitted};
}

} // namespace

double valueAt(const Keyframes<double>& keyframes, double time) {
    const Between between(keyframes, time);
    return between.last() + between.change([](double a, double b) { return Vec2(b - a, 0); }).x();
}

Pose valueAt(const Keyframes<Pose>& keyframes, double time) {
    const Between between(keyframes, time);
    const Vec3 turn = between.change([](const Pose& a, const Pose& b) {
        const Eigen::AngleAxisd whole(b.linear() * a.linear().transpose());
        return Vec3(whole.axis() * whole.angle());
    });
    Pose pose = between.last();
    pose.translation() +=
        between.change([](const Pose& a, const Pose& b) { return Vec3(b.translation() - a.translation()); });
    pose.linear() = Eigen::AngleAxisd(turn.norm(), turn.normalized()) * between.last().linear();
    return pose;
}

Route::Route(std::vector<Vec3> points, double speed, double turnRadius, bool closed)
    : speed_(speed), closed_(closed) {
    if (closed)
        points.push_back(points.front());
    points.erase(
        std::ranges::unique(points, [](const Vec3& a, const Vec3& b) { return (a - b).norm() < 1e-9; })
            .begin(),
        points.end());
    const size_t legs = points.size() - 1;
    const auto leg = [&](size_t i) -> Vec3 { return points[i % legs + 1] - points[i % legs]; };
    const auto cornerAt = [&](size_t point) {
        return closed || (point > 0 && point < legs) ? cornerOf(leg(point + legs - 1), leg(point), turnRadius)
                                                     : Corner{};
    };
    for (size_t i = 0; i < legs; ++i) {
        const Vec3 along = leg(i).normalized();
        const Corner behind = cornerAt(i);
        const Corner ahead = cornerAt(i + 1);
        stretches_.push_back({length_, points[i] + along * behind.setback, along, Vec3::Zero()});
        length_ += leg(i).norm() - behind.setback - ahead.setback;
        stretches_.push_back({length_, points[i + 1] - along * ahead.setback, along, ahead.curvature});
        length_ += ahead.length;
    }
    if (legs == 0)
        stretches_.push_back({0, points.front(), Vec3::UnitX(), Vec3::Zero()});
}

std::pair<Vec3, Vec3> Route::at(double time) const {
    double distance = time * speed_;
    if (closed_ && length_ > 0)
        distance -= std::floor(distance / length_) * length_;
    distance = std::clamp(distance, 0.0, length_);
    const auto stretch = std::prev(std::ranges::upper_bound(stretches_, distance, {}, &Stretch::from));
    const auto& [from, start, direction, curvature] = *stretch;
    const double bend = curvature.norm();
    if (bend == 0) {
        auto level = stretch;
        while (level != stretches_.begin() && level->direction.head<2>().norm() < 1e-9)
            --level;
        while (std::next(level) != stretches_.end() && level->direction.head<2>().norm() < 1e-9)
            ++level;
        return {start + direction * (distance - from), direction + level->direction * 1e-9};
    }
    const double angle = (distance - from) * bend;
    const Vec3 inward = curvature / bend;
    return {start + (direction * std::sin(angle) + inward * (1 - std::cos(angle))) / bend,
            direction * std::cos(angle) + inward * std::sin(angle)};
}

Eigen::Matrix3d facing(const Vec3& direction) {
    return poseAt(Vec3::Zero(), {0, -std::atan2(direction.z(), direction.head<2>().norm()),
                                 std::atan2(direction.y(), direction.x())})
        .linear();
}

Pose poseOnTrack(const Track& track, const Pose& worldFromRest, double time) {
    if (const auto* keyframes = std::get_if<Keyframes<Pose>>(&track.path))
        return valueAt(*keyframes, time);
    Pose pose = worldFromRest;
    const auto travel = [&](const Vec3& place, const Vec3& direction) {
        pose.translation() = place;
        if (track.heading != Track::Heading::Fixed)
            pose.linear() = facing(
                {direction.x(), direction.y(), track.heading == Track::Heading::Slope ? direction.z() : 0});
    };
    if (const auto* orbit = std::get_if<Orbit>(&track.path)) {
        const double angle = orbit->start + 2 * pi * time / orbit->period;
        travel(orbit->centre +
                   Vec3(orbit->radius * std::cos(angle), orbit->radius * std::sin(angle), orbit->height),
               Vec3(-std::sin(angle), std::cos(angle), 0) * orbit->period);
    } else if (const auto* route = std::get_if<Route>(&track.path)) {
        std::apply(travel, route->at(time));
    } else if (const auto* drive = std::get_if<LaneDrive>(&track.path)) {
        const auto [place, way] = drive->at(time);
        travel({place.x(), place.y(), drive->height.value_or(pose.translation().z())}, {way.x(), way.y(), 0});
    }
    return pose;
}

double durationOf(const Track& track) {
    if (const auto* keyframes = std::get_if<Keyframes<Pose>>(&track.path))
        return keyframes->keys.back().time;
    if (const auto* orbit = std::get_if<Orbit>(&track.path))
        return std::abs(orbit->period);
    if (const auto* route = std::get_if<Route>(&track.path))
        return route->duration();
    const auto* drive = std::get_if<LaneDrive>(&track.path);
    return drive ? drive->duration : 0;
}

double Motion::duration() const {
    double longest = 0;
    for (const auto& [model, track] : models)
        longest = std::max(longest, durationOf(track));
    for (const auto& [joint, keyframes] : joints)
        longest = std::max(longest, keyframes.keys.back().time);
    for (const auto& [sensor, times] : triggers)
        longest = std::max(longest, times.back());
    return longest;
}

} // namespace rigsight
