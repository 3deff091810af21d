#pragma once

#include "core/perception/visibility/sensor_frustum.h"

namespace rigsight {

class Assets;

/// How much of a sensor's view its own robot fills.
struct SelfOcclusion {
    double share = 0;
    std::vector<std::pair<int, double>> byLink; ///< The largest first.
};

/// With nothing to see but that top-level model.
std::shared_ptr<const World> robotAlone(const World& world, int model);

/// Of a scene of `robotAlone`, by a grid of rays so many across. What is beyond `reach` does not count;
/// with no such limit, fixed parts inside the near limit do, since a real sensor cannot see through them.
SelfOcclusion selfOcclusionOf(const Scene& robot, const SensorFrustum& frustum, int raysAcross,
                              double reach = INFINITY);

/// Where the joints that move of themselves hide the most, by a search from `start`: each joint in turn over
/// its travel, then all at random, then in ever smaller steps. It names only those that make a difference.
Overrides worstPoseFor(const std::shared_ptr<const World>& robot, const Assets& assets,
                       const SensorFrustum& frustum, const Overrides& start);

} // namespace rigsight
