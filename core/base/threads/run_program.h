#pragma once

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

/// `word` as one word of a shell script, whatever is in it.
std::string shellQuoted(const std::string& word);

} // namespace rigsight
