// The randomiser that builds walls and furniture around the scatter and the camera.

#include "core/scenes/clutter.h"
#include "core/scenes/ground.h"
#include "core/scenes/patterns.h"
#include "core/scenes/steps.h"

namespace rigsight {
namespace {

/// `reach` is from the middle of the room to each wall. The walls let the lights through.
std::vector<Visual> wallsOf(double reach, Variation& frame, Rng& rng) {
    std::vector<Visual> walls;
    for (int side = 0; side < 4; ++side) {
        const double printSize = reach * rng.between(0.3, 1.5);
        Visual& wall = walls.emplace_back(
            boxOver({Vec3(reach, -reach, 0), Vec3(reach * 1.01, reach, 2 * reach)},
                    rng.chance(0.6) ? printedMaterial(printSize, frame, rng) : randomPaint(rng)));
        wall.linkFromVisual.prerotate(Eigen::AngleAxisd(side * pi / 2, Vec3::UnitZ()));
        wall.castsShadows = false;
    }
    return walls;
}

} // namespace

RandomStep roomStep(const SceneRoles& roles, std::shared_ptr<const Ground> ground) {
    if (!ground)
        roles.datasetConfig.refuse("randomise/room", "needs a scatter to stand around");
    // The path tracer shows the sky or the panorama itself, and walls would shut its light out.
    const DatasetConfig& datasetConfig = roles.datasetConfig;
    const bool isOpen = datasetConfig.has("render/photo") &&
                        (datasetConfig.has("randomise/lights/folder") ||
                         datasetConfig.has("render/environment") || datasetConfig.has("render/daylight"));
    return [isOpen, ground = std::move(ground), link = roles.sensors.front()->link, size = roles.objectSize,
            share = roles.datasetConfig.number("randomise/room/share"),
            counts = roles.datasetConfig.range("randomise/room/furniture")](Variation& frame) {
        Rng rng = frame.rngFor("room");
        if (!rng.chance(share) || !frame.world.environment.backdrop.photo.empty())
            return;
        const Vec3 centre = ground->centre();
        const Vec2 eye =
            (place(frame.world, frame.overrides).worldFromLink[link].translation() - centre).head<2>();
        const double radius = ground->size().norm() / 2;
        const double reach = std::max(eye.norm() + size, radius * rng.between(1.2, 3));
        const Pose worldFromRoom = poseAt(centre, {0, 0, rng.angle()});
        if (!isOpen)
            frame.addModel("room", worldFromRoom, {.name = "link", .visuals = wallsOf(reach, frame, rng)});
        for (size_t left = rng.countWithin(counts); left > 0; --left) {
            const double own = size * rng.between(2, 7);
            const double ownRadius = own * 0.62;
            const double distance = rng.between(radius, std::max(radius, reach - own)) + ownRadius;
            const Vec2 place = Eigen::Rotation2Dd(rng.angle()) * Vec2(distance, 0);
            const Vec2 onSightLine =
                eye * std::clamp(place.dot(eye) / std::max(eye.squaredNorm(), 1e-12), 0.0, 1.0);
            if ((place - onSightLine).norm() < ownRadius + size)
                continue;
            const Pose pose = poseAt(centre + Vec3(place.x(), place.y(), 0), {0, 0, rng.angle()});
            frame.addModel("furniture", pose, {.name = "link", .visuals = randomFurniture(own, frame, rng)});
        }
    };
}

} // namespace rigsight
