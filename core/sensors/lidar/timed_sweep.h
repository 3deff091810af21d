#pragma once

// Traces a lidar's beams while the lidar and the world move.

#include "core/sensors/readings/range_reading.h"

namespace rigsight {

/// Traces each column of `beams` at its own time, in seconds after the capture's; `times` must rise or fall
/// steadily, or be empty. Each direction is then corrected slightly, so that its point lies exactly on the
/// surface, in the frame that the sensor has at that time.
Returns traceTimedSweep(const Capture& capture, Beams& beams, const std::vector<float>& times);

} // namespace rigsight
