#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rigsight {

/// The sections of a road that never crosses itself, each as a line of YAML. A `closed` one stops a little
/// short of its start, for `close_loop` to join. Stored files name these roads by their seeds, so they must
/// not change.
std::vector<std::string> randomSections(uint64_t seed, double length, double laneWidth, bool closed);

} // namespace rigsight
