#pragma once

// Controls the child process that cleans up if a save is killed. replace_files.cpp defines this.

namespace rigsight {

/// From now on, a save of a single file forks no watchdog. It stays all or nothing, but a kill can leave its
/// temporary files behind. This is for the window, which a fork would stall for tens of milliseconds.
void skipWatchdogForSingleFiles();

} // namespace rigsight
