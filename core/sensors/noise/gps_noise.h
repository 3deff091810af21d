#pragma once

// Gazebo Classic states a GPS's horizontal noise in metres, and Gazebo Sim in degrees.

#include <cmath>
#include <string_view>

namespace rigsight {

constexpr double metresPerDegree = 111'320; ///< Of latitude, or of longitude at the equator.

/// Whether a GPS's parameter is one of those.
inline bool isHorizontalGpsLength(std::string_view key) {
    return key.starts_with("navsat/position_sensing/horizontal/") && !key.ends_with("_time") &&
           !key.ends_with("@type");
}

/// No receiver is better than a millimetre or worse than 111 m, so a value's size gives its unit away.
inline bool isInDegrees(double noise) {
    return std::abs(noise) < 0.001;
}

} // namespace rigsight
