#pragma once

#include "core/base/geometry.h"
#include "core/document/place.h"
#include "core/model/indices.h"

namespace rigsight {

/// The one pose in the files that says where something is.
struct Mount {
    Entity moved; ///< What that pose places: for a sensor, often its whole device.
    Place holder; ///< The element with the `<pose>` or `<origin>` in it.
    bool urdfOrigin = false;
    std::vector<double> xyzRpy;
    std::string frame; ///< What the pose is measured from, by name.
    Pose worldFromFrame = Pose::Identity();
    std::vector<int> links; ///< Those that it moves, and all that hang from them.
    int joint = none;       ///< That holds it to another link.
};

/// For a sensor, that of its device: the link on a fixed joint, or the rigid model, that it is part of; with
/// neither, its own. Throws Failure for something that no pose in the files places.
Mount mountOf(const World& world, const Entity& entity);
/// The entity's own pose, whatever it is part of.
Mount ownMountOf(const World& world, const Entity& entity);

/// With every joint at zero.
Pose worldFromEntity(const World& world, const Entity& entity);

} // namespace rigsight
