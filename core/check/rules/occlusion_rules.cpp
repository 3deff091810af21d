// Rules that cast rays or read textures: self-occlusion, and markers that cannot be detected.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/check/checker.h"
#include "core/perception/visibility/self_occlusion.h"
#include "core/render/assets/assets.h"
#include "core/render/assets/texture.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using enum Severity;

/// Returns the poses to test: at rest, then with each joint at each end of its range.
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
    constexpr double reach = 1; // metres; what is farther is scenery that shares the model
    const auto alone = robotAlone(checker.world, model);
    for (const Overrides& pose : posesOf(*alone, model)) {
        throwIfCancelled();
        if (sensors.empty())
            return;
        const Scene robot(alone, place(*alone, pose), *checker.input.assets);
        std::erase_if(sensors, [&](const Sensor* sensor) {
            const bool atRest = pose.jointPositions.empty();
            const auto [share, byLink] = selfOcclusionOf(robot, SensorFrustum(*sensor), 24, reach);
            if (share < (hasLens(kindOf(*sensor)) ? 0.15 : 0.05) * (atRest ? 1 : 2))
                return false;
            const std::string when =
                atRest ? ""
                       : fmt::format("with {} at {}, ", inQuotes(pose.jointPositions.begin()->first),
                                     formatNumber(pose.jointPositions.begin()->second, 3));
            checker.report(
                atRest ? Warning : Note, *sensor, "pose",
                fmt::format("{}the robot's own {} fills {:.0f}% of its view; move or turn the sensor, or "
                            "hide that part with a visibility mask if the real one is not in the way",
                            when, inQuotes(alone->links[byLink.front().first].name), share * 100));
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

/// Returns the sides of a box's or plane's largest face, the longer first. Empty for other shapes.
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
    constexpr double cells = 8; // across a typical marker with its border
    const World& world = checker.world;
    const Placement placement = place(world);
    double finest = -1; // the most pixels per cell in any camera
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

std::vector<CheckRule> occlusionRules() {
    return {{"sensor-self-occluded", "Robot blocks the view", {checkOcclusion}},
            {"marker-setup", "Marker is hard to detect", {checkMarkers}}};
}

} // namespace rigsight
