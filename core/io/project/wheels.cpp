#include "core/io/project/wheels.h"

#include "core/base/units.h"
#include "core/model/entity.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/model/kinematics/odometry.h"
#include "core/model/world.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"

namespace rigsight {
namespace {

bool turnsWithoutLimit(const World& world, const Joint& joint, int model) {
    return joint.model != none && joint.child != none && world.outermost(joint.model) == model &&
           (joint.type == Joint::Type::Continuous ||
            (joint.type == Joint::Type::Revolute && joint.upper - joint.lower > 4 * pi));
}

} // namespace

std::vector<Wheel> wheelsOf(const Scene& scene, int model) {
    const World& world = scene.world();
    const Pose modelFromWorld = scene.placement().worldFromModel[model].inverse();
    std::vector<std::pair<Wheel, double>> found; // each with the height of its lowest point
    double ground = INFINITY;
    for (int index = 0; const Joint& joint : world.joints) {
        const int own = index++;
        if (!turnsWithoutLimit(world, joint, model))
            continue;
        const Pose modelFromJoint =
            modelFromWorld * scene.placement().worldFromLink[joint.child] * joint.childFromJoint;
        const Vec3 way = (modelFromJoint.linear() * joint.axis).cross(Vec3::UnitZ());
        const std::vector<int> links = linksBelow(world, joint.child);
        Bounds bounds;
        for (const Instance& instance : scene.instances())
            if (way.norm() > 0.95 && std::ranges::count(links, instance.link) > 0)
                bounds.extend(tightBounds(instance, modelFromWorld));
        const double radius = modelFromJoint.translation().z() - bounds.min().z();
        if (bounds.isEmpty() || radius < 1e-3 || std::abs(bounds.sizes().z() / radius - 2) > 0.3)
            continue;
        const Vec3 centre = bounds.center();
        found.emplace_back(
            Wheel{own, Vec3(way.x(), way.y(), way.y() * centre.x() - way.x() * centre.y()) / radius},
            bounds.min().z());
        ground = std::min(ground, bounds.min().z());
    }
    constexpr double sag = 0.03; // metres by which a wheel may hang above the others, or a caster below them
    for (const Instance& instance : found.empty() ? std::span<const Instance>() : scene.instances())
        if (isWithin(world, world.links[instance.link].model, model) &&
            transformed(modelFromWorld * instance.worldFromShape, instance.bounds()).min().z() < ground)
            ground = std::min(ground, tightBounds(instance, modelFromWorld).min().z());
    std::vector<Wheel> wheels;
    for (const auto& [wheel, lowest] : found)
        if (lowest < ground + sag)
            wheels.push_back(wheel);
    return wheels;
}

void rollWheels(World& world, const Assets& assets) {
    std::optional<Scene> scene;
    for (auto& entry : world.motion.models) {
        const int model = entry.first;
        Track& track = entry.second;
        if (durationOf(track) <= 0 || std::ranges::none_of(world.joints, [&](const Joint& joint) {
                return turnsWithoutLimit(world, joint, model);
            }))
            continue;
        if (!scene) {
            const auto atRest = std::make_shared<World>(world);
            atRest->motion = {.placements = world.motion.placements};
            scene.emplace(atRest, place(*atRest), assets);
        }
        track.wheels = wheelsOf(*scene, model);
        if (track.wheels.size() > 1)
            track.steerBetweenKeyframes();
        if (!track.wheels.empty())
            track.odometry =
                std::make_shared<const Odometry>(track, scene->placement().worldFromModel[model]);
    }
}

} // namespace rigsight
