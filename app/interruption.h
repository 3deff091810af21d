#pragma once

// Ctrl-C and SIGTERM, for the verbs that finish their output before they end.

namespace rigsight {

/// From here on, the first signal only sets `isInterrupted`. A second one ends the program at once.
void catchInterruption();
bool isInterrupted();

} // namespace rigsight
