#pragma once

// Times as ROS messages and bags hold them.

#include <cstdint>

namespace rigsight {

/// Simulated time, in nanoseconds.
using Stamp = int64_t;

constexpr Stamp stampsPerSecond = 1'000'000'000;

} // namespace rigsight
