#pragma once

// Runs a function in a forked child process, to contain a library that a damaged file can crash or hang.

#include <functional>
#include <string>

namespace rigsight {

/// Limits on the child. `memoryBytes` is in addition to the address space that it inherits.
struct ResourceLimits {
    unsigned processorSeconds;
    size_t memoryBytes;
};

/// Runs `job` in a child process and returns its result. A child that stalls without using the processor is
/// restarted, so `job` may run more than once. Throws Failure with the job's own code and message, or with
/// `code` when the job crashed, kept stalling or was killed for exceeding `limits`.
std::string runIsolated(const std::function<std::string()>& job, ResourceLimits limits,
                        const std::string& code);

} // namespace rigsight
