// The rules that cast rays or read textures.

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/optics/beam_lens.h"
#include "core/render/assets.h"
#include "core/render/hit_buffer.h"
#include "core/render/scene.h"
#include "core/render/texture.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lens_choice.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using enum Severity;

constexpr int raysAcross = 36;
constexpr int raysDown = 9;

/// A coarse sample of what the sensor looks at, in its optical frame.
std::vector<Vec3f> sampleRaysOf(const Config& config) {
    std::vector<Vec3f> rays;
    const auto lens = hasLens(config.kind()) ? lensOf(config) : nullptr;
    for (int i = 0; i < raysAcross * raysDown; ++i) {
        const int row = i / raysAcross;
        const Vec2 share((i % raysAcross + 0.5) / raysAcross, (row + 0.5) / raysDown);
        if (lens) {
            if (const auto ray = lens->rayThrough({share.x() * lens->width(), share.y() * lens->height()}))
                rays.emplace_back(ray->normalized().cast<float>());
            continue;
        }
        const Fan fan = config.kind().fan(config);
        const double azimuth = std::lerp(fan.azimuths.first, fan.azimuths.second, share.x());
        const double elevation = std::lerp(fan.elevations.first, fan.elevations.second, share.y());
        rays.emplace_back(Vec3(-std::cos(elevation) * std::sin(azimuth), -std::sin(elevation),
                               std::cos(elevation) * std::cos(azimuth))
                              .cast<float>());
    }
    return rays;
}

/// The share of its rays that meet the robot, and the link that most of those meet.
std::pair<double, int> blockedShareOf(const Scene& robot, const Sensor& sensor) {
    constexpr float reach = 1; // metres; what is farther is scenery that shares the model
    const Config config(kindOf(sensor), sensor.settings);
    const bool camera = hasLens(config.kind());
    std::vector<Vec3f> rays = sampleRaysOf(config);
    const auto count = static_cast<int>(rays.size());
    const auto near =
        static_cast<float>(std::max(1e-4, config.number(camera ? "camera/clip/near" : "lidar/range/min")));
    if (count == 0 || near >= reach)
        return {0, none};
    const Scene& scene = sensor.seesCollisions() ? robot.collisions() : robot;
    const HitBuffer hits =
        traceView(scene, {.lens = std::make_shared<const BeamLens>(count, std::move(rays)),
                          .worldFromOptical =
                              worldFromSensorOf(sensor, config, scene.placement()) * sensorFromOptical(),
                          .near = near,
                          .far = reach,
                          .visibilityMask = static_cast<uint32_t>(
                              config.number(camera ? "camera/visibility_mask" : "lidar/visibility_mask")),
                          .body = scene.placement().bodyOfLink[sensor.link]});
    std::map<int, int> byLink;
    int blocked = 0;
    for (const uint32_t instance : hits.instance.pixels())
        if (instance != noInstance) {
            ++byLink[scene.instances()[instance].link];
            ++blocked;
        }
    return {1.0 * blocked / count,
            blocked == 0 ? none : std::ranges::max_element(byLink, {}, [](const auto& entry) {
                                      return entry.second;
                                  })->first};
}

/// At rest, then with each joint at each end of its range.
std::vector<Overrides> posesOf(const World& world, int model) {
    constexpr size_t mostPoses = 25;
    std::vector<Overrides> poses(1);
    for (const Joint& joint : world.joints)
        for (const double end : {joint.lower, joint.upper})
            if (joint.moves() && joint.leader == none && std::abs(end) < 100 &&
                world.outermost(joint.model) == model && poses.size() < mostPoses)
                poses.push_back({.jointPositions = {{joint.id, end}}});
    return poses;
}

void checkRobot(Checker& checker, int model, std::vector<const Sensor*> sensors) {
    const auto alone = std::make_shared<World>(checker.world);
    for (Link& link : alone->links)
        if (alone->outermost(link.model) != model) {
            link.visuals.clear();
            link.collisions.clear();
        }
    for (const Overrides& pose : posesOf(*alone, model)) {
        throwIfCancelled();
        if (sensors.empty())
            return;
        const Scene robot(alone, place(*alone, pose), *checker.input.assets);
        std::erase_if(sensors, [&](const Sensor* sensor) {
            const bool atRest = pose.jointPositions.empty();
            const auto [share, link] = blockedShareOf(robot, *sensor);
            if (share < (hasLens(kindOf(*sensor)) ? 0.15 : 0.05) * (atRest ? 1 : 2))
                return false;
            const std::string when =
                atRest ? ""
                       : fmt::format("with {} at {}, ", inQuotes(pose.jointPositions.begin()->first),
                                     formatNumber(pose.jointPositions.begin()->second, 3));
            checker.report(atRest ? Warning : Note, *sensor, "pose",
                           fmt::format("{}the robot's own {} fills {:.0f}% of its view; move it out, raise "
                                       "its near limit or use a visibility mask",
                                       when, inQuotes(alone->links[link].name), share * 100));
            return true;
        });
    }
}

void checkOcclusion(Checker& checker) {
    std::map<int, std::vector<const Sensor*>> byModel;
    for (const Sensor* sensor : checker.sensors())
        if (checker.input.assets && (hasLens(kindOf(*sensor)) || sensor->kind == "gpu_lidar"))
            byModel[checker.world.outermost(checker.world.links[sensor->link].model)].push_back(sensor);
    for (const auto& [model, sensors] : byModel)
        checkRobot(checker, model, sensors);
}

bool isBlackAllRound(const Texture& texture) {
    const Image<Texture::Texel>& image = texture.image();
    const auto isDark = [&](int x, int y) { return (image.at(x, y) >> 8U & 0xFFU) < 100; };
    for (int i = 0; i < 16; ++i)
        if (const int x = (image.width() - 1) * i / 15, y = (image.height() - 1) * i / 15;
            !isDark(x, 0) || !isDark(x, image.height() - 1) || !isDark(0, y) || !isDark(image.width() - 1, y))
            return false;
    return true;
}

/// The sides of its face, the longer first.
std::optional<Vec2> faceOf(const Shape& shape) {
    Vec3 size = Vec3::Zero();
    if (const auto* box = std::get_if<BoxShape>(&shape))
        size = box->size;
    if (const auto* plane = std::get_if<PlaneShape>(&shape))
        size.head<2>() = plane->size;
    std::ranges::sort(size, std::greater{});
    return size.y() > 0 ? std::optional<Vec2>(size.head<2>()) : std::nullopt;
}

void checkMarkerSize(Checker& checker, const Link& link, const Visual& visual, double side) {
    constexpr double cells = 8; // of a usual marker with its border
    const World& world = checker.world;
    const Placement placement = place(world);
    double finest = -1; // pixels a cell
    for (const Sensor* sensor : checker.sensors())
        if (const Config config(kindOf(*sensor), sensor->settings);
            isAnyOf(sensor->kind, "camera rgbd_camera multicamera")) {
            const Vec3 seen = (worldFromOpticalOf(*sensor, config, placement).inverse() *
                               placement.worldFromLink[&link - world.links.data()] * visual.linkFromVisual)
                                  .translation();
            if (seen.z() > 0)
                finest =
                    std::max(finest, config.number("camera/lens/intrinsics/fx") * side / cells / seen.norm());
        }
    if (finest >= 0 && finest < 3)
        checker.report(Warning, *visual.element,
                       fmt::format("from where they stand the cameras have at most {} pixels for a cell of "
                                   "this marker, so it will not be detected",
                                   formatNumber(finest, 2)));
}

void checkMarker(Checker& checker, const Link& link, const Visual& visual) {
    const std::string file = visual.material ? visual.material->albedoMap : "";
    const auto* mesh = std::get_if<MeshShape>(&visual.shape);
    const std::string names =
        toLower(checker.world.models[link.model].name + visual.name + fs::path(file).filename().string());
    if (!visual.element || (file.empty() && !mesh) ||
        std::ranges::none_of(splitWords("aruco apriltag marker tag36 tag25 tag16"),
                             [&](std::string_view word) { return names.find(word) != std::string::npos; }))
        return;
    const auto face = faceOf(visual.shape);
    const auto texture =
        file.empty() || !checker.input.assets ? nullptr : checker.input.assets->texture(file);
    const bool backed = std::ranges::any_of(link.visuals, [&](const Visual& other) {
        return face && faceOf(other.shape).value_or(Vec2::Zero()).y() > face->x();
    });
    if (mesh && mesh->scale.prod() < 0)
        checker.report(Warning, *visual.element,
                       "a negative scale mirrors this marker, so it will not be detected");
    else if (texture && !backed && isBlackAllRound(*texture))
        checker.report(Warning, *visual.element,
                       "this marker has no white margin, so it will not be detected against anything dark");
    else if (face && texture && texture->image().width() == texture->image().height() &&
             face->x() > face->y() * 1.02)
        checker.report(Warning, *visual.element, "this marker is not square, so its distance will be wrong");
    else if (face && checker.world.declared)
        checkMarkerSize(checker, link, visual, face->y());
}

void checkMarkers(Checker& checker) {
    for (const Link& link : checker.world.links)
        for (const Visual& visual : link.visuals)
            checkMarker(checker, link, visual);
}

} // namespace

std::vector<CheckRule> sightRules() {
    return {{.id = "sensor-self-occluded", .overWorld = checkOcclusion},
            {.id = "marker-setup", .overWorld = checkMarkers}};
}

} // namespace rigsight
