#include "core/perception/visibility/sensor_frustum.h"

#include "core/base/threads/parallel.h"
#include "core/optics/beam_lens.h"
#include "core/render/passes/hit_buffer.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/sensors/beam_sweep.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/readings/depth_reading.h"

namespace rigsight {
namespace {

double firstNumberOf(const Config& config, std::initializer_list<const char*> keys, double otherwise) {
    const auto* key = std::ranges::find_if(keys, [&](const char* each) { return config.has(each); });
    return key == keys.end() ? otherwise : config.number(*key);
}

} // namespace

bool SensorFrustum::exists(const Sensor& sensor) {
    const SensorKind& kind = kindOf(sensor);
    return sensor.link != none && kind.measure && (hasLens(kind) || kind.fan);
}

SensorFrustum::SensorFrustum(const Sensor& sensor, int repeat)
    : sensor_(&sensor),
      config_(kindOf(sensor), sensor.settings, repeat),
      near_(std::max(1e-4, firstNumberOf(config_,
                                         {"camera/depth_camera/clip/near", "camera/clip/near",
                                          "lidar/range/min", "sonar/min"},
                                         0))),
      far_(std::min(1e6, firstNumberOf(config_, {"camera/depth_camera/clip/far", "camera/clip/far"}, 0))) {
    if (config_.has("camera/depth_camera/clip/near")) {
        near_ = std::max(near_, nearestDepthOf(config_));
        far_ = std::min(far_, farthestDepthOf(config_));
    }
    if (hasLens(config_.kind())) {
        lens_ = lensOf(config_);
        return;
    }
    const AngularRange fan = config_.kind().fan(config_);
    angles_ = {std::minmax(fan.azimuths.first, fan.azimuths.second),
               std::minmax(fan.elevations.first, fan.elevations.second)};
    far_ = std::min(1e6, fan.farthest);
    if (config_.has("lidar/scan/vertical/samples"))
        beams_ = {static_cast<int>(Sweep(config_, "horizontal").count),
                  static_cast<int>(Sweep(config_, "vertical").count)};
}

std::string SensorFrustum::nameIn(const World& world) const {
    return world.shortName(*sensor_) +
           (config_.has("camera/@name") ? "_" + config_.text("camera/@name") : "");
}

Pose SensorFrustum::worldFromOptical(const Placement& placement) const {
    return worldFromOpticalOf(*sensor_, config_, placement);
}

std::vector<Vec3f> SensorFrustum::sampleRays(int across, int down) const {
    const std::array<int, 2> most{beams_[1] > 0 ? across * down / std::min(beams_[1], down) : across, down};
    const auto exact = [&](int axis) { return beams_[axis] > 0 && beams_[axis] <= most[axis]; };
    const auto countOf = [&](int axis) { return exact(axis) ? beams_[axis] : most[axis]; };
    const auto shareOf = [&](int axis, int step) {
        return exact(axis) ? step / std::max(1.0, beams_[axis] - 1.0) : (step + 0.5) / most[axis];
    };
    std::vector<Vec3f> rays;
    for (int i = 0; i < countOf(0) * countOf(1); ++i) {
        // Each row of an image is shifted a little, so that an upright edge is found to a fraction of a
        // step.
        const int row = i / countOf(0);
        const int column = i % countOf(0);
        const Vec2 share(shareOf(0, column), shareOf(1, row));
        if (lens_) {
            const Vec2 shift((shareOf(1, row) - 0.5) / across, (shareOf(0, column) - 0.5) / down);
            if (const auto ray =
                    lens_->rayThrough((share + shift).cwiseProduct(Vec2(lens_->width(), lens_->height())) -
                                      Vec2::Constant(0.5)))
                rays.emplace_back(ray->cast<float>());
            continue;
        }
        const double azimuth = std::lerp(angles_[0].first, angles_[0].second, share.x());
        const double elevation = std::lerp(angles_[1].first, angles_[1].second, share.y());
        rays.emplace_back(Vec3(-std::cos(elevation) * std::sin(azimuth), -std::sin(elevation),
                               std::cos(elevation) * std::cos(azimuth))
                              .cast<float>());
    }
    return rays;
}

std::optional<double> SensorFrustum::distanceTo(const Vec3& point) const {
    constexpr double planeThickness = 0.05; // metres to either side
    const double distance = lens_ ? lens_->depthOf(point) : point.norm();
    if (distance < near_ || distance > far_)
        return std::nullopt;
    if (lens_) {
        const auto pixel = lens_->project(point);
        const Eigen::AlignedBox2d image(Vec2::Constant(-0.5),
                                        Vec2(lens_->width() - 0.5, lens_->height() - 0.5));
        return pixel && image.contains(*pixel) ? std::optional(distance) : std::nullopt;
    }
    const auto [right, left] = angles_[0];
    const double azimuth = std::atan2(-point.x(), point.z());
    const double elevation = std::asin(-point.y() / distance);
    const double outside =
        std::abs(elevation - std::clamp(elevation, angles_[1].first, angles_[1].second)) * distance;
    const double step = beams_[0] > 1 ? (left - right) / (beams_[0] - 1) : 0;
    return std::abs(std::remainder(azimuth - (right + left) / 2, 2 * pi)) <= (left - right + step) / 2 &&
                   outside <= (isPlanar() ? planeThickness : 0)
               ? std::optional(distance)
               : std::nullopt;
}

HitBuffer SensorFrustum::trace(const Scene& scene, std::vector<Vec3f> rays, double reach) const {
    constexpr size_t rowLength = 64;
    rays.resize((rays.size() + rowLength - 1) / rowLength * rowLength, Vec3f::UnitZ());
    return traceView(sensor_->seesCollisions() ? scene.collisions() : scene,
                     {.lens = std::make_shared<const BeamLens>(rowLength, std::move(rays)),
                      .worldFromOptical = worldFromOptical(scene.placement()),
                      .near = static_cast<float>(near_),
                      .far = static_cast<float>(std::min(reach, far_)),
                      .visibilityMask = visibilityMask(),
                      .body = scene.placement().bodyOfLink[sensor_->link],
                      .housing = knownHousingOf(scene.world(), *sensor_)});
}

uint32_t SensorFrustum::visibilityMask() const {
    return static_cast<uint32_t>(
        firstNumberOf(config_, {"camera/visibility_mask", "lidar/visibility_mask"}, UINT32_MAX));
}

std::vector<int> SensorFrustum::nearObstacles(const Scene& scene, const std::vector<Vec3f>& rays,
                                              bool ofOwnBody) const {
    constexpr double windowDepth = 0.02; // metres: a lens or a window may stand just ahead of the origin
    constexpr int mostLayers = 8;
    std::vector<int> links(rays.size(), none);
    if (!measuresRanges())
        return links;
    const Scene& seen = sensor_->seesCollisions() ? scene.collisions() : scene;
    const Pose pose = worldFromOptical(scene.placement());
    const std::vector<int>& bodies = scene.placement().bodyOfLink;
    const std::vector<int> known = knownHousingOf(scene.world(), *sensor_);
    const auto isHousing = [&](const Instance& instance) {
        if (!known.empty())
            return std::ranges::count(known, instance.link) > 0;
        return bodies[instance.link] == bodies[sensor_->link] &&
               (!ofOwnBody || transformed(pose.inverse() * instance.worldFromShape, instance.bounds())
                                      .exteriorDistance(Vec3::Zero()) < windowDepth);
    };
    std::vector<bool> housing(seen.instances().size());
    std::transform(seen.instances().begin(), seen.instances().end(), housing.begin(), isHousing);
    const RayCaster& caster = seen.caster(visibilityMask());
    parallelFor((rays.size() + batchSize - 1) / batchSize, [&](size_t number) {
        const size_t first = number * batchSize;
        RayBatch batch;
        batch.count = std::min(batchSize, rays.size() - first);
        for (size_t i = 0; i < batch.count; ++i)
            batch.set(i, seen.inScene(pose.translation()), pose.linear().cast<float>() * rays[first + i], 0,
                      static_cast<float>(near_));
        HitBatch hits;
        for (int layer = 0, left = 1; left > 0 && layer < mostLayers; ++layer) {
            caster.intersect(batch, hits);
            left = 0;
            for (size_t i = 0; i < batch.count; ++i) {
                const bool hit = batch.far[i] > 0 && hits.instance[i] != noInstance;
                if (hit && housing[hits.instance[i]]) {
                    batch.near[i] = hits.distance[i] + static_cast<float>(near_) * 1e-3F;
                    ++left;
                    continue;
                }
                links[first + i] = hit ? seen.instances()[hits.instance[i]].link : links[first + i];
                batch.far[i] = -1;
            }
        }
    });
    return links;
}

Vec2 SensorFrustum::samplesOn(const Vec2& size, double distance) const {
    Vec2 samples;
    for (int axis = 0; axis < 2; ++axis) {
        const double span = angles_[axis].second - angles_[axis].first;
        const double angle = 2 * std::atan(size[axis] / 2 / distance);
        samples[axis] = beams_[axis] > 1 && span > 0
                            ? std::min(angle / span * (beams_[axis] - 1), 1.0 * beams_[axis])
                            : 1;
        if (!lens_)
            continue;
        const double length = axis == 0 ? lens_->width() : lens_->height();
        const auto edge = [&](double side) {
            const auto pixel =
                lens_->project(Vec3::Unit(axis) * side * size[axis] / 2 + Vec3::UnitZ() * distance);
            return std::clamp(pixel ? (*pixel)[axis] + 0.5 : side * length, 0.0, length);
        };
        samples[axis] = edge(1) - edge(-1);
    }
    return samples;
}

} // namespace rigsight
