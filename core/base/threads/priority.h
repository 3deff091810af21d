#pragma once

// Lets background work give way to the UI thread on a machine with few cores.

#include <string_view>

namespace rigsight {

/// Lowers the calling thread's priority below the main thread's, for good. The worker threads of its parallel
/// loops follow it.
void lowerThreadPriority();
bool isThreadPriorityLowered();
/// Lowers the priority of the running threads whose names begin with `prefix`, such as a library's.
void lowerPriorityOfThreadsNamed(std::string_view prefix);

} // namespace rigsight
