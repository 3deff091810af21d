#pragma once

// How a camera's depth and temperature are quantised to integers. The encoding is chosen before the first
// frame, so a value means the same in every frame and shard.

#include <cmath>
#include <utility>

namespace rigsight {

struct PixelEncoding {
    double farthest = 65; ///< An upper bound on depth, in metres.
    /// The bounds on temperature, in kelvin.
    std::pair<double, double> temperatureRange{0, 655.35};

    /// Returns the millimetres per count of a 16-bit depth image: the smallest of 1, 2, 5, 10… times `finest`
    /// that can represent every depth.
    double depthScale(double finest) const {
        for (int decade = 0;; ++decade)
            for (const double step : {1, 2, 5})
                if (const double scale = step * std::pow(10.0, decade) / (1 / finest);
                    scale * 65535 > farthest * 1000)
                    return scale;
    }
};

constexpr double finestCocoDepthScale = 1;
constexpr double finestBopDepthScale = 0.1;

} // namespace rigsight
