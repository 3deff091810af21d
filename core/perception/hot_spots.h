#pragma once

#include "core/perception/scoring.h"

namespace rigsight {

/// The patches of touching pixels within `kelvin` whose areas are within `pixels`. The larger is the surer.
std::vector<Detection> findHotSpots(const ImageReading& heat, std::pair<double, double> kelvin,
                                    std::pair<double, double> pixels);

} // namespace rigsight
