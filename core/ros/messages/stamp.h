#pragma once

// The timestamp type of ROS messages and bags.

#include <cstdint>

namespace rigsight {

/// Simulated time, in nanoseconds.
using Stamp = int64_t;

constexpr Stamp stampsPerSecond = 1'000'000'000;

} // namespace rigsight
