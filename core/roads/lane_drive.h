#pragma once

#include "core/model/motion.h"

#include <memory>

namespace rigsight {

struct Road;

struct DriveSettings {

    double speed = 1; ///< In metres a second, along the lane itself.

    bool reversed = false;  ///< From the road's end to its start. Left and right are the driver's.
    double offset = 0;      ///< To the left of the middle line, by no more than a lane.
    double start = 0;       ///< The metres that are driven already at time 0.
    double weave = 0;       ///< How far it swings to either side.
    double weavePeriod = 4; ///< In seconds.
};

/// On a closed road it goes round and round, and on another it stops at the end.
LaneDrive driveAlong(std::shared_ptr<const Road> road, const DriveSettings& settings);

} // namespace rigsight
