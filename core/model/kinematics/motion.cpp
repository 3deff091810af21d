#include "core/model/kinematics/motion.h"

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

/// Returns `slid`, the interpolated pose of a wheeled model, changed so that the model rolls forwards or
/// backwards along its heading. It still passes through each keyframe.
Pose steeredPose(const Keyframes<Pose>& keyframes, const Keyframes<double>& distances, double time,
                 Pose slid) {
    if (keyframes.loops && keyframes.keys.back().time > 0)
        time -= std::floor(time / keyframes.keys.back().time) * keyframes.keys.back().time;
    const size_t next = std::ranges::upper_bound(keyframes.keys, time, {}, &Keyframes<Pose>::Key::time) -
                        keyframes.keys.begin();
    if (next == 0 || next == keyframes.keys.size())
        return slid;
    const double length = distances.keys[next].value - distances.keys[next - 1].value;
    if (length < 1e-3)
        return slid;
    const double share =
        std::clamp((valueAt(distances, time) - distances.keys[next - 1].value) / length, 0.0, 1.0);

    const auto level = [](const Vec3& vector) { return Vec3(vector.x(), vector.y(), 0); };
    const auto yawOf = [](const Vec3& vector) { return std::atan2(vector.y(), vector.x()); };
    const Pose& from = keyframes.keys[next - 1].value;
    const Pose& to = keyframes.keys[next].value;
    const Vec3 way = level(to.translation() - from.translation()) / length;
    const Vec3 first = level(from.linear().col(0)).normalized();
    const Vec3 last = level(to.linear().col(0)).normalized();
    const double gear = way.dot(first + last) < -0.5 ? -1 : 1;
    Vec3 position;
    double yaw = 0;
    if (std::min(gear * way.dot(first), gear * way.dot(last)) > -0.2) {
        const HermiteCurve curve{from.translation(), first * gear * length, to.translation(),
                                 last * gear * length};
        position = curve.pointAt(share);
        yaw = yawOf(curve.tangentAt(share) * gear);
    } else { // a curve would have a cusp, so the model turns on the spot, drives and turns again
        const auto eased = [&](double begin, double end) {
            const double s = std::clamp((share - begin) / (end - begin), 0.0, 1.0);
            return s * s * (3 - 2 * s);
        };
        position = from.translation() + way * length * eased(0.25, 0.75);
        yaw = yawOf(first) + std::remainder(yawOf(way * gear) - yawOf(first), 2 * pi) * eased(0, 0.25) +
              std::remainder(yawOf(last) - yawOf(way * gear), 2 * pi) * eased(0.75, 1);
    }
    slid.translation().head<2>() = position.head<2>();
    slid.linear() = Eigen::AngleAxisd(yaw - yawOf(slid.linear().col(0)), Vec3::UnitZ()) * slid.linear();
    return slid;
}

} // namespace

Vec3 HermiteCurve::pointAt(double s) const {
    return start + (end - start) * s * s * (3 - 2 * s) +
           (startTangent * (1 - s) - endTangent * s) * s * (1 - s);
}

Vec3 HermiteCurve::tangentAt(double s) const {
    return (end - start) * 6 * s * (1 - s) + startTangent * (1 - s) * (1 - 3 * s) +
           endTangent * s * (3 * s - 2);
}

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

Route::Route(RoutePlan plan) : plan_(std::move(plan)) {
    std::vector<Vec3> points = plan_.points;
    if (plan_.closed)
        points.push_back(points.front());
    points.erase(
        std::ranges::unique(points, [](const Vec3& a, const Vec3& b) { return (a - b).norm() < 1e-9; })
            .begin(),
        points.end());
    const size_t legs = points.size() - 1;
    const auto leg = [&](size_t i) -> Vec3 { return points[i % legs + 1] - points[i % legs]; };
    const auto cornerAt = [&](size_t point) {
        return plan_.closed || (point > 0 && point < legs)
                   ? cornerOf(leg(point + legs - 1), leg(point), plan_.turnRadius)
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
    double distance = time * plan_.speed;
    if (plan_.closed && length_ > 0)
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
        return track.steered.keys.empty()
                   ? valueAt(*keyframes, time)
                   : steeredPose(*keyframes, track.steered, time, valueAt(*keyframes, time));
    if (const auto* trajectory = std::get_if<Trajectory>(&track.path))
        return (trajectory->startsAtModel
                    ? poseAt(worldFromRest.translation(), {0, 0, xyzRpyOf(worldFromRest)[5]})
                    : Pose::Identity()) *
               valueAt(*trajectory->poses, time);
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
        if (route->plan().isFlat)
            pose.translation().z() = worldFromRest.translation().z();
    } else if (const auto* drive = std::get_if<LaneDrive>(&track.path)) {
        const auto [place, way] = drive->at(time);
        travel({place.x(), place.y(), drive->height.value_or(pose.translation().z())}, {way.x(), way.y(), 0});
    }
    return pose;
}

void Track::steerBetweenKeyframes() {
    const auto* keyframes = std::get_if<Keyframes<Pose>>(&path);
    if (!keyframes || heading == Heading::Fixed || lookAt)
        return;
    steered = {.smooth = keyframes->smooth};
    double distance = 0;
    for (Vec3 last = keyframes->keys[0].value.translation(); const auto& [time, pose] : keyframes->keys) {
        distance += (pose.translation() - last).head<2>().norm();
        last = pose.translation();
        steered.keys.push_back({time, distance});
    }
}

bool repeats(const Track& track) {
    if (const auto* keyframes = std::get_if<Keyframes<Pose>>(&track.path))
        return keyframes->loops;
    if (const auto* trajectory = std::get_if<Trajectory>(&track.path))
        return trajectory->poses->loops;
    if (const auto* drive = std::get_if<LaneDrive>(&track.path))
        return drive->closed;
    const auto* route = std::get_if<Route>(&track.path);
    return !route || route->plan().closed;
}

double durationOf(const Track& track) {
    if (const auto* trajectory = std::get_if<Trajectory>(&track.path))
        return trajectory->poses->keys.back().time;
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
