#pragma once

// Catches Ctrl-C and SIGTERM, so that a verb can finish writing its output before it exits.

namespace rigsight {

/// Installs handlers so that the first signal only sets `isInterrupted`. Repeating it ends the program at
/// once.
void catchInterruption();
bool isInterrupted();

} // namespace rigsight
