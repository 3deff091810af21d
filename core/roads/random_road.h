#pragma once

// Generation of random roads from a seed.

#include <cstdint>
#include <string>
#include <vector>

namespace rigsight {

/// Returns the sections of a road that never crosses itself, each as a line of YAML. Lengths are in metres. A
/// `closed` road stops a little short of its start, for `close_loop` to join. Saved files refer to these
/// roads by seed, so the output for a seed must not change.
std::vector<std::string> randomSections(uint64_t seed, double length, double laneWidth, bool closed);

} // namespace rigsight
