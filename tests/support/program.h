#pragma once

#include "tests/support/scratch.h"

namespace rigsight {

struct Outcome {
    int status; ///< 128 plus the signal, after a crash.
    std::string out;
    std::string err;
};

fs::path programFile();

/// In the scratch folder, with no display.
Outcome runCommand(const Scratch& scratch, const std::vector<std::string>& words);
/// The same for the real program.
Outcome runRigsight(const Scratch& scratch, const std::vector<std::string>& arguments);

} // namespace rigsight
