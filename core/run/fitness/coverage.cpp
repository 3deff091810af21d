#include "core/run/fitness/coverage.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/perception/blocking.h"
#include "core/render/assets.h"
#include "core/render/scene.h"
#include "core/run/fitness/test_chart.h"
#include "core/run/fitness/variants.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// They are not the user's, and would cast shadows on the map.
std::shared_ptr<const World> withoutStageProps(World world) {
    for (Link& link : world.links)
        if (world.models[link.model].onStage) {
            link.visuals.clear();
            link.collisions.clear();
        }
    return std::make_shared<const World>(std::move(world));
}

std::vector<Outlook> outlooksOf(const Variant& variant) {
    std::vector<Outlook> outlooks;
    for (const Sensor& sensor : variant.world->sensors)
        for (int repeat = 0; repeat < sensor.repeats && variant.sensorIds.contains(sensor.id); ++repeat)
            outlooks.emplace_back(sensor, repeat);
    return outlooks;
}

Vec2 centreOf(const std::vector<Outlook>& outlooks, const Placement& placement) {
    Bounds bounds;
    for (const Outlook& outlook : outlooks)
        bounds.extend(outlook.worldFromOptical(placement).translation());
    return bounds.center().head<2>();
}

/// A planar lidar sees only its own height. Cameras that look down at the height see only so far.
CoverageRequest withMapChosen(CoverageRequest request, const Variant& variant) {
    constexpr double usualHeight = 0.1;
    constexpr double usualRadius = 10;
    const Placement placement = place(*variant.world, request.overrides);
    const std::vector<Outlook> outlooks = outlooksOf(variant);
    const auto planar = std::ranges::find_if(outlooks, &Outlook::isPlanar);
    const double height = request.height.value_or(
        planar == outlooks.end() ? usualHeight : planar->worldFromOptical(placement).translation().z());
    const Vec2 centre = centreOf(outlooks, placement);
    double radius = 0.25;
    for (const Outlook& outlook : outlooks) {
        const Pose pose = outlook.worldFromOptical(placement);
        radius = std::max(radius, (pose.translation().head<2>() - centre).norm());
        for (const Vec3f& ray : outlook.sampleRays(32, 24)) {
            const Vec3 way = pose.linear() * ray.cast<double>();
            const double along = (height - pose.translation().z()) / way.z();
            const double reach = along > outlook.near() ? std::min(along, outlook.far()) : outlook.far();
            radius = std::max(
                radius,
                std::min(usualRadius, ((pose.translation() + way * reach).head<2>() - centre).norm() * 1.1));
        }
    }
    request.height = height;
    request.radius = request.radius.value_or(std::ceil(radius * 4) / 4);
    return request;
}

void addBlocking(const World& world, const Assets& assets, const Outlook& outlook, const Overrides& overrides,
                 SensorCoverage& coverage) {
    const auto robot = robotAlone(world, world.outermost(world.links[outlook.sensor().link].model));
    const auto measure = [&](const Overrides& pose, std::vector<std::pair<std::string, double>>& byLink) {
        const Blocking blocking = blockingOf(Scene(robot, place(*robot, pose), assets), outlook, 320);
        byLink.clear();
        for (const auto& [link, share] : blocking.byLink)
            byLink.emplace_back(world.links[link].name, share);
        return blocking.share;
    };
    coverage.blocked = measure(overrides, coverage.byLink);
    const Overrides worst = worstPoseFor(robot, assets, outlook, overrides);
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
    const std::vector<Outlook> outlooks = outlooksOf(variant);
    Coverage coverage{variant.label,
                      variant.value,
                      {},
                      sightMapOf(Scene(variant.world, place(world, request.overrides), assets), outlooks,
                                 centre, request.radius.value_or(1), request.height.value_or(0))};
    for (const Outlook& outlook : outlooks) {
        throwIfCancelled();
        SensorCoverage own{.name = outlook.nameIn(world),
                           .area = coverage.map.areas[coverage.sensors.size()],
                           .countsBeams = !outlook.lens()};
        addBlocking(world, assets, outlook, request.overrides, own);
        for (const double distance : {0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, request.distance})
            if (distance >= outlook.near() && distance <= outlook.far() && outlook.sensor().kind != "sonar")
                own.onTarget[distance] = outlook.samplesOn(request.target, distance);
        if (seesLight(outlook))
            own.markerRange = readingRangeOf(outlook, request.marker);
        coverage.sensors.push_back(std::move(own));
    }
    return coverage;
}

} // namespace

CoverageStudy studyCoverage(const Document& document, const CoverageRequest& request) {
    const World& world = document.world();
    const std::string file = document.file().string();
    patternOf(request.marker); // which refuses a wrong one
    Variant current{.world = withoutStageProps(world)};
    for (const std::string& name : request.sensors) {
        const Sensor& sensor = world.sensorNamed(name, file);
        if (!Outlook::exists(sensor))
            throw Failure(sensor.where, "sensor-no-preview",
                          fmt::format("the sensor {} is not a camera, a lidar or a sonar", inQuotes(name)));
        current.sensorIds.insert(sensor.id);
    }
    for (const Sensor& sensor : world.sensors)
        if (request.sensors.empty() && Outlook::exists(sensor))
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
    const Vec2 centre = centreOf(outlooksOf(current), place(*current.world, request.overrides));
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
