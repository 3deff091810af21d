#pragma once

// Lets the window's thread come before rendering when they compete for the cores.

namespace rigsight {

/// From now on, every other thread gets a lower priority once it takes part in a parallel loop.
void favourThisThread();

/// Called by each thread in a parallel loop.
void yieldToFavouredThread();

} // namespace rigsight
