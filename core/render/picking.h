#pragma once

#include "core/base/geometry.h"

#include <functional>
#include <optional>

namespace rigsight {

struct Instance;
class Scene;

/// In the world frame.
struct Pick {
    int link;
    Vec3 point;
    Vec3 normal; ///< On the side that was seen.
};

/// The first surface along a ray that is not of one of the `ignoredLinks`.
std::optional<Pick> pickAlong(const Scene& scene, const Vec3& origin, const Vec3& direction,
                              std::span<const int> ignoredLinks = {});

/// Of the instances that are wanted, along the axes of a frame.
Bounds boundsWhere(const Scene& scene, const std::function<bool(const Instance&)>& wanted,
                   const Pose& worldFromFrame = Pose::Identity());

} // namespace rigsight
