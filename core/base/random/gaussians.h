#pragma once

// Generates normally distributed random numbers in bulk, with SIMD.

#include <cstdint>
#include <span>

namespace rigsight {

/// How many draws `fillGaussians` makes at a time.
constexpr size_t gaussianRun = 512;

/// Fills `draws` from the standard normal distribution. For each even i, draws i and i + 1 equal
/// `gaussianPair(mixKey(key, first + i))` up to rounding, but are computed several times as fast.
void fillGaussians(uint64_t key, uint64_t first, std::span<float, gaussianRun> draws);

} // namespace rigsight
