#include "core/analysis/coverage/coverage.h"

#include "core/analysis/calibration/test_chart.h"
#include "core/analysis/coverage/variants.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/perception/visibility/self_occlusion.h"
#include "core/render/assets/assets.h"
#include "core/render/scene.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Removes the shapes of the preview stage, which are not the user's and would occlude parts of the map.
std::shared_ptr<const World> withoutStageProps(World world) {
    for (Link& link : world.links)
        if (world.models[link.model].onStage) {
            link.visuals.clear();
            link.collisions.clear();
        }
    return std::make_shared<const World>(std::move(world));
}

std::vector<SensorFrustum> frustumsOf(const Variant& variant) {
    std::vector<SensorFrustum> frustums;
    for (const Sensor& sensor : variant.world->sensors)
        for (int repeat = 0; repeat < sensor.repeats && variant.sensorIds.contains(sensor.id); ++repeat)
            frustums.emplace_back(sensor, repeat);
    return frustums;
}

Vec2 centreOf(const std::vector<SensorFrustum>& frustums, const Placement& placement) {
    Bounds bounds;
    for (const SensorFrustum& frustum : frustums)
        bounds.extend(frustum.worldFromOptical(placement).translation());
    return bounds.center().head<2>();
}

/// Fills in the map's default height and radius. A planar lidar sets the height, because it sees only its
/// own. The radius is how far the sensors' rays reach at that height.
CoverageRequest withMapChosen(CoverageRequest request, const Variant& variant) {
    constexpr double usualHeight = 0.1;
    constexpr double usualRadius = 10;
    const Placement placement = place(*variant.world, request.overrides);
    const std::vector<SensorFrustum> frustums = frustumsOf(variant);
    const auto planar = std::ranges::find_if(frustums, &SensorFrustum::isPlanar);
    const double height = request.height.value_or(
        planar == frustums.end() ? usualHeight : planar->worldFromOptical(placement).translation().z());
    const Vec2 centre = centreOf(frustums, placement);
    double radius = 0.25;
    for (const SensorFrustum& frustum : frustums) {
        const Pose pose = frustum.worldFromOptical(placement);
        radius = std::max(radius, (pose.translation().head<2>() - centre).norm());
        for (const Vec3f& ray : frustum.sampleRays(32, 24)) {
            const Vec3 way = pose.linear() * ray.cast<double>();
            const double along = (height - pose.translation().z()) / way.z();
            const double reach = along > frustum.near() ? std::min(along, frustum.far()) : frustum.far();
            radius = std::max(
                radius,
                std::min(usualRadius, ((pose.translation() + way * reach).head<2>() - centre).norm() * 1.1));
        }
    }
    request.height = height;
    request.radius = request.radius.value_or(std::ceil(radius * 4) / 4);
    return request;
}

void addSelfOcclusion(const World& world, const Assets& assets, const SensorFrustum& frustum,
                      const Overrides& overrides, SensorCoverage& coverage) {
    const auto robot = robotAlone(world, world.outermost(world.links[frustum.sensor().link].model));
    const auto measure = [&](const Overrides& pose, std::vector<std::pair<std::string, double>>& byLink) {
        const SelfOcclusion occlusion =
            selfOcclusionOf(Scene(robot, place(*robot, pose), assets), frustum, 320);
        byLink.clear();
        for (const auto& [link, share] : occlusion.byLink)
            byLink.emplace_back(world.links[link].name, share);
        return occlusion.share;
    };
    coverage.blocked = measure(overrides, coverage.byLink);
    const Overrides worst = worstPoseFor(robot, assets, frustum, overrides);
    coverage.worstBlocked = measure(worst, coverage.worstByLink);
    if (coverage.worstBlocked <= coverage.blocked) {
        coverage.worstBlocked = coverage.blocked;
        coverage.worstByLink = coverage.byLink;
        return;
    }
    for (const Joint& joint : world.joints)
        if (const auto moved = worst.jointPositions.find(joint.id); moved != worst.jointPositions.end())
            coverage.worstJoints.push_back({joint.name, moved->second, joint.type != Joint::Type::Prismatic});
}

Coverage coverageOf(const Variant& variant, const Assets& assets, const CoverageRequest& request,
                    const Vec2& centre) {
    const World& world = *variant.world;
    const std::vector<SensorFrustum> frustums = frustumsOf(variant);
    Coverage coverage{variant.label,
                      variant.value,
                      {},
                      visibilityMapOf(Scene(variant.world, place(world, request.overrides), assets), frustums,
                                      centre, request.radius.value_or(1), request.height.value_or(0))};
    for (const SensorFrustum& frustum : frustums) {
        throwIfCancelled();
        SensorCoverage own{.name = frustum.nameIn(world),
                           .area = coverage.map.areas[coverage.sensors.size()],
                           .countsBeams = !frustum.lens()};
        addSelfOcclusion(world, assets, frustum, request.overrides, own);
        for (const double distance : {0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, request.distance})
            if (distance >= frustum.near() && distance <= frustum.far() && frustum.sensor().kind != "sonar")
                own.onTarget[distance] = frustum.samplesOn(request.target, distance);
        if (seesLight(frustum))
            own.markerRange = markerDetectionRange(frustum, request.marker);
        coverage.sensors.push_back(std::move(own));
    }
    return coverage;
}

} // namespace

CoverageStudy studyCoverage(const Document& document, const CoverageRequest& request) {
    const World& world = document.world();
    const std::string file = document.file().string();
    patternOf(request.marker); // throws for an invalid marker
    Variant current{.world = withoutStageProps(world)};
    for (const std::string& name : request.sensors) {
        const Sensor& sensor = world.sensorNamed(name, file);
        if (!SensorFrustum::exists(sensor))
            throw Failure(sensor.where, "sensor-no-preview",
                          fmt::format("the sensor {} is not a camera, a lidar or a sonar", inQuotes(name)));
        current.sensorIds.insert(sensor.id);
    }
    for (const Sensor& sensor : world.sensors)
        if (request.sensors.empty() && SensorFrustum::exists(sensor))
            current.sensorIds.insert(sensor.id);
    if (current.sensorIds.empty())
        throw Failure({file}, "sensor-unknown", "the file has no camera, lidar or sonar");
    if (current.sensorIds.size() > 1 && (!request.sweepKey.empty() || !request.candidates.empty()))
        throw Failure({file}, "sensor-unknown",
                      "a sweep or a comparison is of one sensor, which must be named");

    const Sensor& subject = *world.findSensor(*current.sensorIds.begin());
    CoverageStudy study{withMapChosen(request, current)};
    const std::vector<Variant> sweep =
        sweepOf(world, subject, request.sweepKey, request.sweepValues, study.sweepUnit);
    std::vector<Variant> candidates(request.candidates.size());
    std::ranges::transform(request.candidates, candidates.begin(),
                           [&](const std::string& preset) { return withDevice(document, subject, preset); });
    const Vec2 centre = centreOf(frustumsOf(current), place(*current.world, request.overrides));
    const auto coverAll = [&](const std::vector<Variant>& variants, std::vector<Coverage>& results) {
        for (Variant variant : variants) {
            variant.world = withoutStageProps(*variant.world);
            results.push_back(coverageOf(variant, *document.assets(), study.request, centre));
        }
    };
    current.label = candidates.empty() ? "" : "As it is";
    study.current = coverageOf(current, *document.assets(), study.request, centre);
    coverAll(sweep, study.sweep);
    coverAll(candidates, study.candidates);
    return study;
}

} // namespace rigsight
