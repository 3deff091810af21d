#pragma once

// Trajectories that follow a lane of a road.

#include "core/model/kinematics/motion.h"

#include <memory>

namespace rigsight {

struct Road;

struct DriveSettings {

    double speed = 1; ///< In metres a second, along the lane itself.

    /// Drives from the road's end to its start. Left and right are the driver's.
    bool reversed = false;
    double offset = 0;      ///< Metres to the left of the middle line; at most one lane width.
    double start = 0;       ///< The distance already driven at time 0, in metres.
    double weave = 0;       ///< The amplitude of the sideways weave, in metres.
    double weavePeriod = 4; ///< In seconds.
};

/// Returns the trajectory along a lane. It loops on a closed road, and stops at the end of an open one.
LaneDrive driveAlong(std::shared_ptr<const Road> road, const DriveSettings& settings);

} // namespace rigsight
