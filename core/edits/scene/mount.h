#pragma once

// Finds the pose in the source files that determines where an entity is.

#include "core/base/geometry.h"
#include "core/document/place.h"
#include "core/model/indices.h"

namespace rigsight {

/// The one pose in the files that positions an entity.
struct Mount {
    /// The entity that the pose positions. For a sensor this is often its whole device.
    Entity moved;
    Place holder; ///< The element that contains the `<pose>` or `<origin>`.
    bool urdfOrigin = false;
    /// The pose relative to `frame`, in metres and radians.
    std::vector<double> xyzRpy;
    std::string frame; ///< The name of the frame that the pose is relative to.
    Pose worldFromFrame = Pose::Identity();
    std::vector<int> links; ///< The links that the pose moves, with all their descendants.
    int joint = none;       ///< The joint that attaches these links to a parent link, or `none`.
};

/// Returns the entity's mount. For a sensor this is the mount of its device, which is the link on a fixed
/// joint or the rigid model that it is part of. A sensor with no device has its own mount. Throws Failure if
/// no pose in the files positions the entity.
Mount mountOf(const World& world, const Entity& entity);
/// Returns the entity's own mount, even if it is part of a device. Throws Failure as `mountOf` does.
Mount ownMountOf(const World& world, const Entity& entity);

/// Returns the entity's pose in the world frame, with every joint at zero.
Pose worldFromEntity(const World& world, const Entity& entity);
/// Like `worldFromEntity`, for a link's index. `none` gives the identity.
Pose restingPoseOf(const World& world, int link);

} // namespace rigsight
