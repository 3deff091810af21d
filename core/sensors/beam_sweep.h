#pragma once

// The angles of a lidar's beams along one scan axis.

#include "core/sensors/params/config.h"

namespace rigsight {

/// A lidar's `count` beams along one axis, `horizontal` or `vertical`. They run from the angle `first` to the
/// angle `last` inclusive, in radians.
struct Sweep {
    double count, first, last;

    Sweep(const Config& config, const std::string& axis) {
        const std::string prefix = "lidar/scan/" + axis;
        const double resolution = config.number(prefix + "/resolution");
        const double samples = config.number(prefix + "/samples");
        count =
            samples <= 1 ? 1 : std::max(1.0, std::floor(samples * (resolution > 0 ? resolution : 1) + 1e-9));
        first = config.number(prefix + "/min_angle");
        last = config.number(prefix + "/max_angle");
    }
    double step() const { return count > 1 ? (last - first) / (count - 1) : 0; }
};

} // namespace rigsight
