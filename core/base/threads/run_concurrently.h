#pragma once

// Runs two functions at the same time on the shared thread pool.

#include <functional>

namespace rigsight {

/// Runs `here` on this thread while another thread of the pool, if one is free, runs `meanwhile`. An
/// exception from either is rethrown only after both have finished.
void runConcurrently(const std::function<void()>& here, const std::function<void()>& meanwhile);

} // namespace rigsight
