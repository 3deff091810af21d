#pragma once

#include <functional>
#include <string>

namespace rigsight {

struct ResourceLimits {
    unsigned processorSeconds;
    size_t memoryBytes;
};

/// Runs `job` in a child process and returns its bytes, for a library that a damaged file can crash or
/// hang. A child that only waits is replaced, so `job` may run more than once. Throws Failure with the
/// job's own code and message, or with `code` when it crashed or overran its allowance.
std::string runIsolated(const std::function<std::string()>& job, ResourceLimits limits,
                        const std::string& code);

} // namespace rigsight
