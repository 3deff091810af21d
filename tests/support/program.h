#pragma once

#include "tests/support/scratch.h"

namespace rigsight {

struct Outcome {
    int status; ///< 128 plus the signal, after a crash.
    std::string out;
    std::string err;
};

/// Runs the real program in the scratch folder, with no display.
Outcome runRigsight(const Scratch& scratch, const std::vector<std::string>& arguments);

} // namespace rigsight
