#pragma once

// Images of Gaussian noise with a standard deviation of 1: white, correlated in space, or correlated in time.

#include "core/base/geometry.h"
#include "core/base/image.h"

namespace rigsight {

Image<float> whiteNoise(int width, int height, uint64_t key);

/// Noise of which one part stays from frame to frame.
struct NoiseKeys {
    uint64_t fresh;
    uint64_t fixed = 0;
    float fixedShare = 0; ///< Of the variance.

    NoiseKeys of(std::string_view name) const;
};

/// Returns noise whose correlation between pixels d apart is exp(-(d / length)²), with a length in pixels for
/// each of x and y.
Image<float> correlatedNoise(int width, int height, const Vec2& length, const NoiseKeys& keys);

/// Returns one instant of noise that is independent in each pixel, and whose correlation between instants t
/// seconds apart is exp(-t / correlationTime). Any instant can be computed first.
Image<float> gaussMarkovNoise(int width, int height, double time, double correlationTime, uint64_t key);

} // namespace rigsight
