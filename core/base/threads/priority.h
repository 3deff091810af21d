#pragma once

// Lets background work give way to the UI thread on a machine with few cores.

namespace rigsight {

/// Lowers the calling thread's priority below the main thread's, for good. The worker threads of its parallel
/// loops follow it.
void lowerThreadPriority();
bool isThreadPriorityLowered();

} // namespace rigsight
