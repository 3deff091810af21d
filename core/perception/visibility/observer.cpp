#include "core/perception/visibility/observer.h"

#include "core/base/units.h"
#include "core/model/kinematics/placement.h"
#include "core/model/world.h"
#include "core/perception/visibility/sensor_frustum.h"
#include "core/sensors/beam_sweep.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/depth/depth_params.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/lidar/scan_pattern.h"
#include "core/sensors/plugin_settings.h"

namespace rigsight {
namespace {

Observer::BeamAxis beamAxisOf(double from, double to, double count) {
    Observer::BeamAxis axis{std::min(from, to), count > 1 ? std::abs(to - from) / (count - 1) : 0};
    for (int beam = 0; beam < static_cast<int>(count); ++beam)
        axis.cosineAndSine.emplace_back(std::cos(axis.first + beam * axis.step),
                                        std::sin(axis.first + beam * axis.step));
    return axis;
}

/// Returns the number of a lidar's beams that a whole turn would have.
int beamsInATurn(const Observer::BeamAxis& axis) {
    return static_cast<int>(std::clamp(std::round(2 * pi / std::max(axis.step, 1e-9)), 1.0, 1e8));
}

/// Returns the first and the last beam between two angles. The first is the greater if there is none.
std::pair<int, int> beamsBetween(const Observer::BeamAxis& axis, double from, double to, bool wraps) {
    if (!axis.angles.empty())
        return {std::ranges::lower_bound(axis.angles, from) - axis.angles.begin(),
                std::ranges::upper_bound(axis.angles, to) - axis.angles.begin() - 1};
    if (axis.step <= 0)
        return {0, from <= axis.first && axis.first <= to ? 0 : -1};
    const double last = static_cast<double>(axis.cosineAndSine.size()) - 1;
    const double beyond = wraps ? last : 0;
    return {
        static_cast<int>(std::clamp(std::ceil((from - axis.first) / axis.step), -beyond, last + beyond + 1)),
        static_cast<int>(std::clamp(std::floor((to - axis.first) / axis.step), -beyond - 1, last + beyond))};
}

std::optional<SampleWindow> beamWindowOf(const Observer& observer, const PlacedBox& box) {
    const Vec3 centre = box.pose.translation();
    const Vec3 half = box.pose.linear().cwiseAbs() * box.half;
    const double away = std::sqrt(centre.x() * centre.x() + centre.z() * centre.z());
    const double radius = std::min(std::sqrt(half.x() * half.x() + half.z() * half.z()), box.half.norm());
    const double nearest = std::max(away - radius, 0.0);
    const double top = half.y() - centre.y();
    const double bottom = -half.y() - centre.y();
    const auto [firstRow, lastRow] =
        beamsBetween(observer.elevations, std::atan2(bottom, bottom > 0 ? away + radius : nearest),
                     std::atan2(top, top > 0 ? nearest : away + radius), false);
    if (firstRow > lastRow)
        return std::nullopt;
    const Observer::BeamAxis& turn = observer.azimuths;
    const auto count = static_cast<int>(turn.cosineAndSine.size());
    if (away <= radius)
        return SampleWindow{0, firstRow, count, lastRow - firstRow + 1, false};
    const double middle = turn.first + turn.step * (count - 1) / 2;
    const double azimuth = middle + std::remainder(std::atan2(-centre.x(), centre.z()) - middle, 2 * pi);
    const double spread = std::asin(radius / away);
    const auto [first, last] =
        beamsBetween(turn, azimuth - spread, azimuth + spread, turn.step * count + spread > 2 * pi);
    return first > last ? std::nullopt
                        : std::optional(
                              SampleWindow{first, firstRow, last - first + 1, lastRow - firstRow + 1, false});
}

std::optional<SampleWindow> pixelWindowOf(const Lens& lens, const PlacedBox& box) {
    const Eigen::AlignedBox2d image(Vec2::Zero(), Vec2(lens.width() - 1, lens.height() - 1));
    Eigen::AlignedBox2d seen;
    for (int corner = 0; corner < 8; ++corner) {
        const auto pixel = lens.project(
            box.pose * Bounds(-box.half, box.half).corner(static_cast<Bounds::CornerType>(corner)));
        if (!pixel)
            return SampleWindow{0, 0, lens.width(), lens.height(), true};
        seen.extend(*pixel);
    }
    if (const Vec2 bulge = Vec2::Constant(seen.sizes().maxCoeff() * 0.04); !lens.keepsLinesStraight())
        seen = {seen.min() - bulge, seen.max() + bulge};
    const Eigen::AlignedBox2d inside =
        Eigen::AlignedBox2d(seen.min().array().ceil().matrix(), seen.max().array().floor().matrix())
            .intersection(image);
    if (inside.isEmpty())
        return std::nullopt;
    const Eigen::Vector2i from = inside.min().cast<int>();
    const Eigen::Vector2i size = inside.sizes().cast<int>().array() + 1;
    return SampleWindow{from.x(), from.y(), size.x(), size.y(), !image.contains(seen)};
}

double widestAngleOf(const Lens& lens) {
    double widest = 0;
    for (const double x : {0.0, 0.25, 0.5, 0.75, 1.0})
        for (const double y : {0.0, 0.5, 1.0}) {
            const auto ray = lens.rayThrough({x * (lens.width() - 1), y * (lens.height() - 1)});
            widest = std::max(widest, ray ? std::acos(ray->normalized().z()) : pi);
        }
    return widest;
}

void addBeams(Observer& observer, const Config& config) {
    const AngularRange fan = config.kind().fan(config);
    const bool isLidar = config.has("lidar/scan/vertical/samples");
    constexpr double raysAcrossCone = 15;
    observer.kind = isLidar ? "lidar" : "sonar";
    observer.azimuths = beamAxisOf(fan.azimuths.first, fan.azimuths.second,
                                   isLidar ? Sweep(config, "horizontal").count : raysAcrossCone);
    observer.elevations = beamAxisOf(fan.elevations.first, fan.elevations.second,
                                     isLidar ? Sweep(config, "vertical").count : raysAcrossCone);
    observer.isElliptical = isLidar && config.text("lidar/pattern") == "rosette";
    if (!isLidar || config.text("lidar/elevations").empty())
        return;
    observer.elevations.angles = ringElevationsOf(config);
    std::ranges::transform(
        observer.elevations.angles, observer.elevations.cosineAndSine.begin(),
        [](double angle) { return Vec2f(Vec2(std::cos(angle), std::sin(angle)).cast<float>()); });
}

Observer depthObserverOf(Observer observer, const Sensor& sensor, const Config& config) {
    observer.kind = "depth";
    const auto [nearest, farthest] =
        sensor.element ? cutoffsOf(sensor) : std::pair(observer.near, observer.far);
    observer.near = std::max(observer.near, nearest);
    observer.far = std::min(observer.far, farthest);
    if (measuresDisparity(config)) {
        observer.baseline = config.number("camera/depth/baseline");
        observer.maxDisparity = config.number("camera/depth/max_disparity");
    }
    observer.leastFacing = config.text("camera/depth/model") == "kinect" ? std::cos(80 * degree) : 0;
    return observer;
}

void addHousing(Observer& observer, const Sensor& sensor, const World& world) {
    const Device* device = world.deviceOf(sensor);
    if (!device) {
        observer.housingReach = std::clamp(observer.near, 0.02, 0.1);
        return;
    }
    observer.ownLinks = device->links;
    observer.housingReach =
        device->preset.empty() ? 0.02 : 0; // a maker's model may put a window on another link
}

} // namespace

std::optional<SampleWindow> Observer::windowOf(const PlacedBox& box) const {
    if (!lens)
        return beamWindowOf(*this, box);
    const double distance = box.pose.translation().norm();
    const double radius = box.half.norm();
    if (distance > radius &&
        std::acos(box.pose.translation().z() / distance) - std::asin(radius / distance) > halfAngle)
        return std::nullopt;
    return pixelWindowOf(*lens, box);
}

void Observer::raysThrough(std::span<const float> x, std::span<const float> y,
                           VectorPerRay& directions) const {
    if (lens)
        return lens->raysThrough(x, y, directions[0].data(), directions[1].data(), directions[2].data());
    const int turn = beamsInATurn(azimuths);
    const auto count = static_cast<int>(azimuths.cosineAndSine.size());
    for (size_t i = 0; i < x.size(); ++i) {
        int column = static_cast<int>(x[i]);
        column += (column < 0 ? turn : 0) - (column >= count ? turn : 0);
        const Vec2f fromMiddle((2 * x[i] + 1) / static_cast<float>(count) - 1,
                               (2 * y[i] + 1) / static_cast<float>(elevations.cosineAndSine.size()) - 1);
        const bool exists = column >= 0 && column < count && (!isElliptical || fromMiddle.squaredNorm() <= 1);
        const Vec2f around = exists ? azimuths.cosineAndSine[column] : Vec2f::Constant(NAN);
        const Vec2f& up = elevations.cosineAndSine[static_cast<size_t>(y[i])];
        setVector(directions, i, {-up.x() * around.y(), -up.y(), up.x() * around.x()});
    }
}

std::vector<Observer> observersOf(const Sensor& sensor, const World* world) {
    std::vector<Observer> observers;
    if (!SensorFrustum::exists(sensor) || sensor.kind == "dvl")
        return observers;
    const Placement atOrigin{.worldFromLink = std::vector(sensor.link + 1, Pose::Identity())};
    for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
        const SensorFrustum frustum(sensor, repeat);
        const Config& config = frustum.config();
        Observer observer{.repeat = repeat,
                          .link = sensor.link,
                          .linkFromOptical = frustum.worldFromOptical(atOrigin),
                          .near = frustum.near(),
                          .far = frustum.far(),
                          .visibilityMask = frustum.visibilityMask(),
                          .seesCollisions = sensor.seesCollisions()};
        if (world)
            addHousing(observer, sensor, *world);
        if (!frustum.lens()) {
            addBeams(observer, config);
            observers.push_back(std::move(observer));
            continue;
        }
        observer.lens = lensOf(config);
        observer.halfAngle = widestAngleOf(*observer.lens);
        if (frustum.measuresRanges())
            observers.push_back(depthObserverOf(observer, sensor, config));
        observer.kind = sensor.kind == "thermal_camera" ? "thermal" : "camera";
        if (sensor.kind == "segmentation_camera" || sensor.kind == "boundingbox_camera")
            observer.kind = "label";
        observer.near = config.number("camera/clip/near");
        observer.far = config.number("camera/clip/far");
        if (sensor.kind != "depth_camera")
            observers.push_back(std::move(observer));
    }
    return observers;
}

} // namespace rigsight
