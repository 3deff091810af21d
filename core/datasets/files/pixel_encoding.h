#pragma once

// How a camera's depth and temperature are stored in whole numbers. It is chosen before the first frame, so a
// value means the same in every frame and shard.

#include <cmath>
#include <utility>

namespace rigsight {

struct PixelEncoding {
    double farthest = 65;                                  ///< No depth is greater, in metres.
    std::pair<double, double> temperatureRange{0, 655.35}; ///< No temperature lies outside it, in kelvin.

    /// Millimetres for each count of a 16-bit image: the finest of 1, 2, 5, 10… times `finest` that holds all
    /// depths.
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
