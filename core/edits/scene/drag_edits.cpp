#include "core/edits/scene/drag_edits.h"

#include "core/base/numbers.h"
#include "core/document/document.h"
#include "core/edits/project/motion_edits.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/move_edits.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include "core/base/units.h"
#include "core/edits/project/route_edits.h"
#include <fmt/ranges.h>
#include <utility>

namespace rigsight {
namespace {

using Kind = Entity::Kind;

/// Returns the mount that dragging the entity moves. For a root link this is the whole robot. Throws Failure.
Mount dragMountOf(const World& world, const Entity& entity) {
    const int index = indexOf(world, entity);
    int model = entity.kind == Kind::Model ? index : none;
    if (entity.kind == Kind::Link && world.links[index].element && parentJointsOf(world)[index] == none &&
        (world.trees[world.links[index].tree].urdf ||
         std::ranges::count(world.links, world.links[index].model, &Link::model) == 1))
        model = world.links[index].model;
    if (model == none)
        return mountOf(world, entity);
    const Entity whole{Kind::Model, world.models[model].id};
    return isStandaloneModel(world, model) ? Mount{.moved = whole} : mountOf(world, whole);
}

Pose placedPoseOf(const World& world, const Overrides& overrides, const Entity& entity) {
    const Placement placement = place(world, overrides);
    const int index = indexOf(world, entity);
    if (entity.kind == Kind::Model)
        return placement.worldFromModel[index];
    if (entity.kind == Kind::Sensor) {
        const Sensor& sensor = world.sensors[index];
        const Settings settings = overrides.settingsOf(sensor);
        return worldFromSensorOf(sensor, {kindOf(sensor), settings}, placement);
    }
    if (entity.kind == Kind::Device)
        return placement.worldFromLink[world.devices[index].links.front()] *
               world.devices[index].bodyFromDevice;
    if (entity.kind == Kind::Light) {
        const Light& light = world.lights[index];
        return (light.link == none ? Pose::Identity() : placement.worldFromLink[light.link]) *
               light.parentFromLight;
    }
    const Visual* visual = entity.kind == Kind::Visual ? findVisual(world, entity) : nullptr;
    return placement.worldFromLink[index] * (visual ? visual->linkFromVisual : Pose::Identity());
}

/// Returns x, y, z, roll, pitch and yaw, rounded to 0.01 mm and 1 µrad to keep the file readable.
std::vector<double> rounded(const Pose& pose) {
    std::vector<double> numbers;
    for (const double number : xyzRpyOf(pose)) {
        const double steps = numbers.size() < 3 ? 1e5 : 1e6;
        numbers.push_back(std::round(number * steps) / steps + 0.0);
    }
    return numbers;
}

} // namespace

std::optional<Pose> shownPoseOf(const World& world, const Overrides& overrides, const Entity& entity) try {
    if (indexOf(world, entity) == none ||
        (entity.kind == Kind::Sensor && world.findSensor(entity.id)->link == none))
        return std::nullopt;
    dragMountOf(world, entity);
    return placedPoseOf(world, overrides, entity);
} catch (const Failure&) {
    return std::nullopt;
}

bool movesByKeyframes(const World& world, const Entity& entity) {
    const auto track = world.motion.models.find(entity.kind == Kind::Model ? indexOf(world, entity) : none);
    return track != world.motion.models.end() && track->second.path.index() != 0;
}

std::vector<int> linksMovedWith(const World& world, const Entity& entity) {
    Mount mount = dragMountOf(world, entity);
    for (int link = 0; mount.moved.kind == Kind::Model && std::cmp_less(link, world.links.size()); ++link)
        if (isWithin(world, world.links[link].model, indexOf(world, mount.moved)))
            mount.links.push_back(link);
    return mount.links;
}

Overrides draggedTo(const World& world, Overrides overrides, const Entity& entity, const Pose& pose) {
    const Mount mount = dragMountOf(world, entity);
    const Pose shown = placedPoseOf(world, overrides, entity);
    if (mount.moved.kind == Kind::Model) {
        overrides.worldFromModel[mount.moved.id] =
            pose * shown.inverse() * placedPoseOf(world, overrides, mount.moved);
    } else if (mount.moved.kind == Kind::Sensor) {
        overrides.sensorSettings[entity.id]["pose"] =
            rounded(poseFromXyzRpy(mount.xyzRpy) * shown.inverse() * pose);
    } else {
        overrides.draggedLinks = mount.links;
        overrides.drag = pose * shown.inverse();
    }
    return overrides;
}

Edit dropAt(const Document& document, const Overrides& overrides, const Entity& entity, const Pose& pose,
            EditConsent consent) {
    const World& world = document.world();
    const Mount mount = dragMountOf(world, entity);
    const Pose step = placedPoseOf(world, overrides, entity).inverse() * pose; // in the entity's own frame
    const int model = mount.moved.kind == Kind::Model ? indexOf(world, mount.moved) : none;
    if (model != none) {
        const Pose worldFromModel =
            placedPoseOf(world, draggedTo(world, overrides, entity, pose), mount.moved);
        if (RoutePlan plan = routeOf(world, mount.moved); !plan.points.empty()) {
            const Pose change = worldFromModel * placedPoseOf(world, overrides, mount.moved).inverse();
            for (Vec3& point : plan.points)
                point = change * point;
            return setRoute(document, mount.moved, plan);
        }
        if (movesByKeyframes(world, mount.moved))
            return setKeyframe(document, mount.moved, overrides.time, rounded(worldFromModel));
        if (isStandaloneModel(world, model))
            return placeStandaloneModel(document, poseFromXyzRpy(rounded(worldFromModel)));
    }
    const Pose atRest = worldFromEntity(world, entity);
    const Pose frameFromMoved = mount.worldFromFrame.inverse() * atRest * step * atRest.inverse() *
                                worldFromEntity(world, mount.moved);
    return moveEntity(document, model == none ? entity : mount.moved,
                      {.pose = formatNumbers(rounded(frameFromMoved))}, consent);
}

Edit moveToRestingPose(const Document& document, const Entity& entity, const Pose& pose,
                       EditConsent consent) {
    const World& world = document.world();
    const Mount mount = mountOf(world, entity);
    const Pose frameFromMoved = mount.worldFromFrame.inverse() * pose *
                                worldFromEntity(world, entity).inverse() *
                                worldFromEntity(world, mount.moved);
    // A number that only rounding or a whole turn would change keeps its text, which may be `${pi}`.
    std::vector<double> numbers = rounded(frameFromMoved);
    for (size_t i = 0; i < numbers.size(); ++i)
        if (const double change = numbers[i] - mount.xyzRpy[i];
            i < 3 ? std::abs(change) < 6e-6 : std::abs(std::remainder(change, 2 * pi)) < 1e-6)
            numbers[i] = mount.xyzRpy[i];
    return moveEntity(document, entity, {.pose = fmt::format("{}", fmt::join(numbers, " "))}, consent);
}

Edit dropOnLink(const Document& document, const Overrides& overrides, const Entity& entity, const Pose& pose,
                int link, EditConsent consent) {
    const World& world = document.world();
    const ParentChoices choices = entity.kind == Kind::Sensor || entity.kind == Kind::Device
                                      ? parentChoices(world, entity)
                                      : ParentChoices{};
    if (link == choices.current || std::ranges::count(choices.links, link) == 0 ||
        dragMountOf(world, entity).moved.kind == Kind::Model)
        return dropAt(document, overrides, entity, pose, consent);
    // The target pose with every joint at zero, which is how the files describe the model.
    const Entity parent{Kind::Link, world.links[link].id};
    const Pose atRest =
        worldFromEntity(world, parent) * placedPoseOf(world, overrides, parent).inverse() * pose;
    const auto move = [&](const Document& now, EditConsent given) {
        return dropAt(now, {}, entity,
                      placedPoseOf(now.world(), {}, entity) * worldFromEntity(now.world(), entity).inverse() *
                          atRest,
                      given);
    };
    const auto hang = [&](const Document& now, EditConsent given) {
        return moveEntity(now, entity, {.parent = parent, .keepPlace = true}, given);
    };
    return chainEdits(document, {move, hang}, consent);
}

} // namespace rigsight
