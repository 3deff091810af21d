#include "core/edits/scene/mount.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/format_editor.h"
#include "core/io/devices/device_links.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

using Kind = Entity::Kind;

std::vector<double> originIn(const Element& owner) {
    std::vector<double> xyzRpy;
    for (const char* name : {"xyz", "rpy"}) {
        const Element* origin = owner.child("origin");
        std::vector<double> three =
            parseNumbers(origin ? origin->attribute(name) : "").value_or(std::vector<double>());
        three.resize(3);
        xyzRpy.insert(xyzRpy.end(), three.begin(), three.end());
    }
    return xyzRpy;
}

/// Returns the mount given by the `<pose>` or `<origin>` in the element of `placed`.
Mount mountAt(const World& world, const Entity& placed, const std::string& defaultFrame) {
    const auto [element, tree] = sourceElementOf(world, {placed});
    Mount mount{.moved = placed,
                .holder = {placed},
                .urdfOrigin =
                    world.trees[tree].urdf && placed.kind != Kind::Sensor && placed.kind != Kind::Light,
                .frame = defaultFrame};
    const Element* pose =
        (placed.kind == Kind::Sensor ? *world.findSensor(placed.id)->element : element).child("pose");
    mount.xyzRpy = mount.urdfOrigin ? originIn(element) : xyzRpyIn(pose);
    if (pose && !pose->attribute("relative_to").empty())
        mount.frame = pose->attribute("relative_to");
    mount.worldFromFrame = worldFromEntity(world, placed) * poseFromXyzRpy(mount.xyzRpy).inverse();
    return mount;
}

/// Adds to `mount` the links that `isOwn` selects, their descendants, and the joint that attaches them.
void carry(const World& world, const std::function<bool(const Link&)>& isOwn, Mount& mount) {
    const std::vector<int> carriers = parentJointsOf(world);
    for (int link = 0; std::cmp_less(link, world.links.size()); ++link) {
        const int joint = carriers[link];
        const int parent = joint == none ? none : world.joints[joint].parent;
        if (!isOwn(world.links[link]) || (parent != none && isOwn(world.links[parent])))
            continue;
        std::ranges::copy(linksBelow(world, link), std::back_inserter(mount.links));
        mount.joint = parent == none ? mount.joint : joint;
    }
}

/// Returns a model's mount. `scope` is the enclosing model, or `none`. An include with no pose uses the pose
/// of the included model.
Mount mountOfModelAt(const World& world, const Entity& moved, const Place& holder, int scope) {
    const Element& model = holder.inInclude ? *world.trees[sourceElementOf(world, {moved}).tree].root
                                            : sourceElementOf(world, holder).element;
    const Element& written = sourceElementOf(world, holder).element;
    if (written.name == "robot")
        throw Failure(world.models[indexOf(world, moved)].where, "edit-ineffective",
                      "a URDF robot has no pose of its own; it gets one when it is spawned");
    const Element* pose = written.child("pose") ? written.child("pose") : model.child("pose");
    Mount mount{.moved = moved,
                .holder = holder,
                .xyzRpy = xyzRpyIn(pose),
                .frame = scope == none ? "world" : world.models[scope].name};
    mount.worldFromFrame = scope == none ? Pose::Identity() : world.models[scope].worldFromModel;
    if (pose && !pose->attribute("relative_to").empty()) {
        mount.frame = pose->attribute("relative_to");
        const int link =
            scope == none ? none : indexOf(world, {Kind::Link, world.models[scope].id + "::" + mount.frame});
        if (link != none)
            mount.worldFromFrame = restingPoseOf(world, link);
        else if (moved.kind == Kind::Model)
            mount.worldFromFrame = worldFromEntity(world, moved) * poseFromXyzRpy(mount.xyzRpy).inverse();
    }
    return mount;
}

Mount mountOfModel(const World& world, int model) {
    const Entity entity{Kind::Model, world.models[model].id};
    Mount mount = mountOfModelAt(world, entity, placeOfModel(world, entity), world.models[model].parent);
    carry(world, [&](const Link& link) { return isWithin(world, link.model, model); }, mount);
    return mount;
}

Mount mountOfLink(const World& world, int index) {
    const Link& link = world.links[index];
    const Entity entity{Kind::Link, link.id};
    const auto [element, tree] = sourceElementOf(world, {entity});
    const int carrier = parentJointsOf(world)[index];
    const Joint* joint = carrier == none ? nullptr : &world.joints[carrier];
    // A joint in an enclosing model attaches a whole nested model by one of its links.
    if (joint && joint->model != link.model && joint->model != none &&
        isWithin(world, link.model, joint->model)) {
        int model = link.model;
        while (world.models[model].parent != joint->model)
            model = world.models[model].parent;
        return mountOfModel(world, model);
    }
    if (joint && joint->tree != tree && world.trees[tree].merged) {
        Mount mount = mountOfModelAt(world, entity, {.entity = entity, .inInclude = true}, link.model);
        carry(world, [&](const Link& other) { return other.tree == link.tree; }, mount);
        return mount;
    }
    if (world.trees[tree].urdf && !joint)
        throw Failure(
            link.where, "edit-ineffective",
            fmt::format("the link {} is the robot's root, which no joint places", inQuotes(link.name)));

    const Element* pose = element.child("pose");
    const bool onJoint =
        joint && (world.trees[tree].urdf || (pose && pose->attribute("relative_to") == joint->name));
    Mount mount = onJoint ? mountAt(world, {Kind::Joint, joint->id},
                                    joint->parent == none ? "world" : world.links[joint->parent].name)
                          : mountAt(world, entity, world.models[link.model].name);
    mount.moved = entity;
    carry(world, [&](const Link& other) { return &other == &link; }, mount);
    return mount;
}

/// Whether the mount's sensors are close enough together to be one device. A single link or model may instead
/// hold sensors all around a car.
bool isCompact(const World& world, const Mount& mount, const Entity& sensor) {
    constexpr double largestDevice = 0.5; // the greatest distance between sensors, in metres
    const Vec3 own = worldFromEntity(world, sensor).translation();
    return std::ranges::all_of(world.sensors, [&](const Sensor& other) {
        return std::ranges::count(mount.links, other.link) == 0 ||
               (worldFromEntity(world, {Kind::Sensor, other.id}).translation() - own).norm() <= largestDevice;
    });
}

bool isRigid(const World& world, int model) {
    return std::ranges::all_of(world.joints, [&](const Joint& joint) {
        return joint.type == Joint::Type::Fixed || !isWithin(world, joint.model, model);
    });
}

} // namespace

Pose restingPoseOf(const World& world, int link) {
    return link == none
               ? Pose::Identity()
               : world.models[world.links[link].model].worldFromModel * world.links[link].modelFromLink;
}

Pose worldFromEntity(const World& world, const Entity& entity) {
    const int index = indexOf(world, entity);
    switch (entity.kind) {
    case Kind::Model: return world.models[index].worldFromModel;
    case Kind::Joint:
        return restingPoseOf(world, world.joints[index].child) * world.joints[index].childFromJoint;
    case Kind::Light:
        return restingPoseOf(world, world.lights[index].link) * world.lights[index].parentFromLight;
    case Kind::Device:
        return restingPoseOf(world, world.devices[index].links.front()) * world.devices[index].bodyFromDevice;
    case Kind::Visual: return restingPoseOf(world, index) * findVisual(world, entity)->linkFromVisual;
    case Kind::Sensor: {
        const Sensor& sensor = world.sensors[index];
        return restingPoseOf(world, sensor.link) * sensor.linkFromMount *
               Config(kindOf(sensor), sensor.settings).pose("pose");
    }
    default: return restingPoseOf(world, index);
    }
}

Mount ownMountOf(const World& world, const Entity& entity) {
    sourceElementOf(world, {entity}); // throws if the entity is not written in any file
    const int index = indexOf(world, entity);
    switch (entity.kind) {
    case Kind::Model: return mountOfModel(world, index);
    case Kind::Link: return mountOfLink(world, index);
    case Kind::Device: return mountOfLink(world, world.joints[world.devices[index].joint].child);
    case Kind::Visual: return mountAt(world, entity, world.links[index].name);
    case Kind::Sensor:
        return mountAt(world, entity,
                       world.sensors[index].link == none ? "" : world.links[world.sensors[index].link].name);
    default: return mountAt(world, entity, "");
    }
}

Mount mountOf(const World& world, const Entity& entity) {
    const Sensor* sensor = entity.kind == Kind::Sensor ? world.findSensor(entity.id) : nullptr;
    if (sensor && sensor->isPlugin())
        throw Failure(sensor->where, "edit-ineffective",
                      "a ground-truth pose sensor follows its link or model; move that instead");
    if (!sensor || sensor->link == none || sensor->joint != none || formatEditorFor(world, entity))
        return ownMountOf(world, entity);
    const auto unlessSprawling = [&](const Mount& mount) {
        return isCompact(world, mount, entity) ? mount : ownMountOf(world, entity);
    };
    if (const Device* device = world.deviceOf(*sensor); device && !device->preset.empty())
        return ownMountOf(world, {Kind::Device, device->id});
    if (const int device = deviceLinkOf(world, *sensor); device != none)
        return unlessSprawling(mountOfLink(world, device));
    const int model = world.links[sensor->link].model;
    const Model& own = world.models[model];
    const bool placed = own.parent != none || world.trees[own.tree].include ||
                        (world.declared && !world.trees[own.tree].urdf);
    return placed && isRigid(world, model) ? unlessSprawling(mountOfModel(world, model))
                                           : ownMountOf(world, entity);
}

} // namespace rigsight
