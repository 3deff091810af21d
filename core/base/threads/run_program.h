#pragma once

// Runs external programs and captures their output.

#include <string>
#include <vector>

namespace rigsight {

struct ProcessResult {
    bool succeeded;
    std::string output; ///< Standard output and standard error.
};

/// Runs a program from the `PATH`, with no shell, and waits for it.
ProcessResult runProgram(const std::vector<std::string>& words);
bool isOnPath(const std::string& program);

/// Quotes `word` so that a shell reads it as one literal word, whatever it contains.
std::string shellQuoted(const std::string& word);

} // namespace rigsight
