#pragma once

// Lets the window's thread come before rendering when they compete for the cores.

namespace rigsight {

/// From now on, every other thread gets a lower priority once it takes part in a parallel loop.
void favourThisThread();

/// Lowers the calling thread's priority if another thread is favoured. It stays low, because raising it again
/// needs privileges.
void yieldToFavouredThread();

} // namespace rigsight
