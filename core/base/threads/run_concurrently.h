#pragma once

#include <functional>

namespace rigsight {

/// Runs `here` on this thread while another of the pool, if one is free, runs `meanwhile`. Both finish before
/// anything that either throws is passed on.
void runConcurrently(const std::function<void()>& here, const std::function<void()>& meanwhile);

} // namespace rigsight
