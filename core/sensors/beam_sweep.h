#pragma once

#include "core/sensors/params/config.h"

namespace rigsight {

/// A lidar's beams along one axis, from the first angle to the last inclusive.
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
