#include "core/model/kinematics/placement.h"
#include "core/model/world.h"

#include "core/model/kinematics/odometry.h"
#include <algorithm>
#include <numeric>
#include <utility>

namespace rigsight {
namespace {

/// The motion of a joint, in its own frame.
Pose motionOf(const Joint& joint, double position) {
    Pose motion = Pose::Identity();
    if (joint.type == Joint::Type::Prismatic)
        motion.translation() = joint.axis * position;
    else if (joint.type == Joint::Type::Revolute || joint.type == Joint::Type::Continuous)
        motion.linear() = Eigen::AngleAxisd(position, joint.axis).toRotationMatrix();
    return motion;
}

const Track* trackOf(const World& world, int model) {
    const auto found = world.motion.models.find(model);
    return found == world.motion.models.end() ? nullptr : &found->second;
}

/// The orientations in the world frame of the models that a LookAt has turned, by model index.
using Orientations = std::map<int, Eigen::Matrix3d>;

std::vector<Pose> placeModels(const World& world, const Overrides& overrides, const Orientations& aimed) {
    std::vector<Pose> placed;
    for (const Model& model : world.models) {
        const auto index = static_cast<int>(placed.size());
        Pose pose = model.parent == none
                        ? model.worldFromModel
                        : placed[model.parent] * world.models[model.parent].worldFromModel.inverse() *
                              model.worldFromModel;
        if (const auto put = world.motion.placements.find(index); put != world.motion.placements.end())
            pose = put->second;
        const Track* track = trackOf(world, index);
        if (track)
            pose = poseOnTrack(*track, pose, overrides.time);
        if (model.actor)
            pose = pose * model.actor->poseAt(overrides.time, track);
        if (const auto moved = overrides.worldFromModel.find(model.id);
            moved != overrides.worldFromModel.end())
            pose = moved->second;
        if (const auto twist = overrides.twists.find(model.id); twist != overrides.twists.end())
            pose = twist->second.at(overrides.time);

        if (aimed.contains(index))
            pose.linear() = aimed.at(index);
        placed.push_back(pose);
    }
    return placed;
}

/// Returns the joints ordered from the roots, parents before children. A joint that would close a loop is
/// left out.
std::vector<const Joint*> jointsFromRoots(const World& world) {
    std::vector<const Joint*> carrier(world.links.size());
    for (const Joint& joint : world.joints)
        if (joint.child != none && !carrier[joint.child])
            carrier[joint.child] = &joint;
    std::vector<const Joint*> ordered;
    for (size_t link = 0; link < carrier.size(); ++link) {
        const auto chainStart = static_cast<std::ptrdiff_t>(ordered.size());
        for (int at = static_cast<int>(link); at != none && carrier[at]; at = ordered.back()->parent)
            ordered.push_back(std::exchange(carrier[at], nullptr));
        std::reverse(ordered.begin() + chainStart, ordered.end());
    }
    return ordered;
}

Placement placeAll(const World& world, const Overrides& overrides, const Orientations& aimed) {
    Placement placement{.worldFromModel = placeModels(world, overrides, aimed)};
    for (const Link& link : world.links)
        placement.worldFromLink.push_back(placement.worldFromModel[link.model] * link.modelFromLink);
    placement.bodyOfLink.resize(world.links.size());
    std::iota(placement.bodyOfLink.begin(), placement.bodyOfLink.end(), 0);

    const std::vector<Pose> worldFromRest = placement.worldFromLink;
    std::vector<bool> moved(world.links.size());
    for (const Joint* joint : jointsFromRoots(world)) {
        Pose& worldFromChild = placement.worldFromLink[joint->child];
        if (joint->parent != none && joint->type == Joint::Type::Fixed)
            placement.bodyOfLink[joint->child] = placement.bodyOfLink[joint->parent];
        if (joint->parent != none && moved[joint->parent]) {
            worldFromChild = placement.worldFromLink[joint->parent] * worldFromRest[joint->parent].inverse() *
                             worldFromChild;
            moved[joint->child] = true;
        }
        if (const double position = jointPositionOf(world, *joint, overrides); position != 0) {
            worldFromChild = worldFromChild * joint->childFromJoint * motionOf(*joint, position) *
                             joint->childFromJoint.inverse();
            moved[joint->child] = true;
        }
    }
    return placement;
}

/// Returns the model's orientation after rotating it about its own origin so that the aimed axis passes
/// through the target.
Eigen::Matrix3d aimedOrientationOf(const LookAt& lookAt, const World& world, const Placement& placement,
                                   int model) {
    const Pose& worldFromModel = placement.worldFromModel[model];
    Pose modelFromEye = Pose::Identity();
    if (lookAt.sensor != none) {
        const Sensor& sensor = world.sensors[lookAt.sensor];
        modelFromEye = worldFromModel.inverse() * placement.worldFromLink[sensor.link] * sensor.linkFromMount;
        for (const char* key : {"pose", "camera/pose"})
            if (const auto pose = sensor.settings.find(key); pose != sensor.settings.end())
                modelFromEye = modelFromEye * poseFromXyzRpy(std::get<std::vector<double>>(pose->second));
    }
    const Vec3 target =
        lookAt.model == none ? lookAt.point : placement.worldFromModel[lookAt.model] * lookAt.point;
    Vec3 towards = target - worldFromModel.translation();
    Vec3 eye = modelFromEye.translation();
    Vec3 axis = modelFromEye.linear().col(0);
    if (lookAt.level)
        towards.z() = eye.z() = axis.z() = 0;
    axis.normalize();
    // Rotation preserves distances, so the point to bring onto the target is the point of the axis that is as
    // far from the origin as the target is.
    const double ahead = eye.dot(axis);
    const Vec3 aimed =
        eye +
        axis * (std::sqrt(std::max(0.0, ahead * ahead + towards.squaredNorm() - eye.squaredNorm())) - ahead);
    // Pitch about the sensor's own horizontal axis, then yaw, so that the image stays upright.
    const Eigen::Matrix3d modelFromAhead = facing({axis.x(), axis.y(), 0});
    const Vec3 local = modelFromAhead.transpose() * aimed;
    const double reach = std::max(std::hypot(local.x(), local.z()), 1e-12);
    const double pitch =
        std::atan2(local.z(), local.x()) - std::asin(std::clamp(towards.z() / reach, -1.0, 1.0));
    const Eigen::Matrix3d pitched = Eigen::AngleAxisd(pitch, Vec3::UnitY()).toRotationMatrix();
    const Vec3 raised = pitched * local;
    const double yaw = std::atan2(towards.y(), towards.x()) - std::atan2(raised.y(), raised.x());
    return Eigen::AngleAxisd(yaw, Vec3::UnitZ()) * pitched * modelFromAhead.transpose();
}

} // namespace

// A constant twist traces a helix: straight along the rotation axis, and circular across it.
Pose Twist::at(double time) const {
    const Vec3 travel = velocity * (time - since);
    const double angle = angularVelocity.norm() * (time - since);
    if (std::abs(angle) < 1e-12)
        return worldFromStart * Eigen::Translation3d(travel);
    const Vec3 axis = angularVelocity.normalized();
    const Vec3 along = axis * axis.dot(travel);
    const Vec3 across =
        (travel - along) * std::sin(angle) + axis.cross(travel) * 2 * std::pow(std::sin(angle / 2), 2);
    return worldFromStart * Eigen::Translation3d(along + across / angle) * Eigen::AngleAxisd(angle, axis);
}

Settings Overrides::settingsOf(const Sensor& sensor) const {
    const auto own = sensorSettings.find(sensor.id);
    Settings settings = own == sensorSettings.end() ? Settings{} : own->second;
    settings.insert(sensor.settings.begin(), sensor.settings.end());
    return settings;
}

double jointPositionOf(const World& world, const Joint& joint, const Overrides& overrides) {
    double scale = 1;
    double offset = 0;
    const Joint* at = &joint;
    for (size_t steps = 0; steps < world.joints.size(); ++steps, at = &world.joints[at->leader]) {
        if (const auto own = overrides.jointPositions.find(at->id); own != overrides.jointPositions.end())
            return scale * own->second + offset;
        if (const auto keyed = world.motion.joints.find(static_cast<int>(at - world.joints.data()));
            keyed != world.motion.joints.end())
            return scale * valueAt(keyed->second, overrides.time) + offset;
        if (const Track* track = at->model == none ? nullptr : trackOf(world, world.outermost(at->model)))
            for (const Wheel& wheel : track->wheels)
                if (&world.joints[wheel.joint] == at)
                    return scale * wheel.anglePerTravel.dot(track->odometry->at(overrides.time)) + offset;
        if (at->leader == none)
            return offset;
        offset += scale * at->offset;
        scale *= at->multiplier;
    }
    return 0; // the joints mimic each other in a cycle
}

Placement place(const World& world, const Overrides& overrides) {
    Placement placement = placeAll(world, overrides, {});
    Orientations aimed;
    // Two passes, because a LookAt may also have turned the target or the model that carries this one.
    for (int round = 0; round < 2; ++round) {
        for (const auto& [model, track] : world.motion.models)
            if (track.lookAt && !overrides.twists.contains(world.models[model].id))
                aimed[model] = aimedOrientationOf(*track.lookAt, world, placement, model);
        if (!aimed.empty())
            placement = placeAll(world, overrides, aimed);
    }
    for (int model = 0; std::cmp_less(model, world.models.size()); ++model)
        if (const auto& actor = world.models[model].actor)
            placement.actors[model] = actor->phaseAt(overrides.time, trackOf(world, model));
    for (const int link : overrides.draggedLinks)
        placement.worldFromLink[link] = overrides.drag * placement.worldFromLink[link];
    return placement;
}

} // namespace rigsight
