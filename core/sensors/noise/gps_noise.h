#pragma once

// The unit of a GPS's horizontal noise, which is metres in Gazebo Classic and degrees in Gazebo Sim.

#include <cmath>
#include <string_view>

namespace rigsight {

constexpr double metresPerDegree = 111'320; ///< For latitude, or for longitude at the equator.

/// Whether a GPS's parameter is a horizontal length, whose unit depends on the simulator.
inline bool isHorizontalGpsLength(std::string_view key) {
    return key.starts_with("navsat/position_sensing/horizontal/") && !key.ends_with("_time") &&
           !key.ends_with("@type");
}

/// Guesses the unit from the magnitude: no receiver is better than a millimetre or worse than 111 m.
inline bool isInDegrees(double noise) {
    return std::abs(noise) < 0.001;
}

} // namespace rigsight
