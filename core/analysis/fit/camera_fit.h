#pragma once

// Fits a camera's size and lens to its recording, and a stereo pair's pose to its views of a board.

#include "core/analysis/fit/sensor_fit.h"
#include "core/perception/markers/board_finder.h"

namespace rigsight {

/// Takes the lens from the options, the recording's camera info, or the boards in its images. Returns those
/// boards if they determined the lens. Throws Failure.
FoundBoards fitCamera(SensorFit& fit, const FitOptions& options);

/// Sets the second camera's mount from the first's, if the two saw a board at the same instants. Returns
/// whether it did.
bool fitStereoMount(const SensorFit& first, const FoundBoards& firstBoards, SensorFit& second,
                    FoundBoards secondBoards, double square);

} // namespace rigsight
