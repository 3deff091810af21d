#include "core/world/placement.h"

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

std::vector<Pose> placeModels(const World& world, const Overrides& overrides) {
    std::vector<Pose> placed;
    for (const Model& model : world.models) {
        if (const auto moved = overrides.worldFromModel.find(model.id);
            moved != overrides.worldFromModel.end())
            placed.push_back(moved->second);
        else if (model.parent != none)
            placed.push_back(placed[model.parent] * world.models[model.parent].worldFromModel.inverse() *
                             model.worldFromModel);
        else
            placed.push_back(model.worldFromModel);
    }
    return placed;
}

/// The joints with each parent's before its children's. One that would close a loop is left out.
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

} // namespace

Settings Overrides::settingsOf(const Sensor& sensor) const {
    const auto own = sensorSettings.find(sensor.id);
    Settings settings = own == sensorSettings.end() ? Settings{} : own->second;
    settings.insert(sensor.settings.begin(), sensor.settings.end());
    return settings;
}

Placement place(const World& world, const Overrides& overrides) {
    Placement placement{.worldFromModel = placeModels(world, overrides)};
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
        if (const auto position = overrides.jointPositions.find(joint->id);
            position != overrides.jointPositions.end()) {
            worldFromChild = worldFromChild * joint->childFromJoint * motionOf(*joint, position->second) *
                             joint->childFromJoint.inverse();
            moved[joint->child] = true;
        }
    }
    return placement;
}

} // namespace rigsight
