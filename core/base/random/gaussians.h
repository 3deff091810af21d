#pragma once

#include <cstdint>
#include <span>

namespace rigsight {

/// How many draws `fillGaussians` makes at a time.
constexpr size_t gaussianRun = 512;

/// For each even i, draws i and i + 1 are `gaussianPair(mixKey(key, first + i))` but for rounding, and
/// several times as fast.
void fillGaussians(uint64_t key, uint64_t first, std::span<float, gaussianRun> draws);

} // namespace rigsight
