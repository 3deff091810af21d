#pragma once

// A threshold detector for warm objects in thermal images.

#include "core/perception/scoring.h"

namespace rigsight {

/// Returns the connected regions whose temperatures are in the range `kelvin` and whose areas are in the
/// range `pixels`. A larger region gets a higher score.
std::vector<Detection> findHotSpots(const ImageReading& thermal, std::pair<double, double> kelvin,
                                    std::pair<double, double> pixels);

} // namespace rigsight
