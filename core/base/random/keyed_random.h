#pragma once

// Stateless random numbers. Each value is a function of a key, not of a position in a sequence, so results do
// not depend on the order in which work is done.

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>
#include <utility>

namespace rigsight {

/// Derives a well-mixed key from another and a value (the SplitMix64 finaliser).
constexpr uint64_t mixKey(uint64_t key, uint64_t value) {
    uint64_t z = key + (value + 1) * 0x9E3779B97F4A7C15ULL;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBULL;
    return z ^ (z >> 31U);
}

constexpr uint64_t mixKey(uint64_t key, std::string_view text) {
    for (const char c : text)
        key = mixKey(key, static_cast<unsigned char>(c));
    return key;
}

/// Returns the two uniform inputs of the Box-Muller transform: a number in (0, 1] and an angle in radians.
constexpr std::pair<float, float> boxMullerInputsOf(uint64_t key) {
    constexpr float step = 0x1p-32F;
    return {(static_cast<float>(key >> 32U) + 1) * step,
            2 * std::numbers::pi_v<float> * static_cast<float>(key & 0xFFFFFFFFU) * step};
}

/// Two independent draws from the standard normal distribution.
inline std::pair<float, float> gaussianPair(uint64_t key) {
    const auto [share, angle] = boxMullerInputsOf(key);
    const float radius = std::sqrt(-2 * std::log(share));
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

/// Returns a uniform draw from [0, 1).
constexpr float uniformOf(uint64_t key) {
    return static_cast<float>(key >> 40U) * 0x1p-24F;
}

} // namespace rigsight
