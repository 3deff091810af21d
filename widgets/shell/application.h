#pragma once

// The entry point of the graphical application.

#include <string>

namespace rigsight {

struct ReadOptions;

/// Shows `file`, or the start page when it is empty, until the user quits. Returns Qt's exit code.
int runWindow(const std::string& file, const ReadOptions& options);

} // namespace rigsight
