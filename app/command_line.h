#pragma once

// Parses the command line and selects the verb to run.

#include "app/verb.h"

#include <memory>

namespace rigsight {

/// Fills in the options of the verb that the arguments name, or of `fallback`, and returns that verb.
/// After printing help, the version or a usage error it returns the status to exit with instead.
std::variant<Verb*, ExitStatus> parseCommandLine(int argc, char** argv, Verb& fallback,
                                                 const std::vector<std::unique_ptr<Verb>>& verbs);

} // namespace rigsight
