#pragma once

#include <string>
#include <vector>

namespace rigsight {

struct Sensor;
struct World;

/// What follows from a sensor's settings, each with its name: detail at `distance` metres, depth error, data
/// rate, topics and frames.
std::vector<std::pair<std::string, std::string>> derivedFactsOf(const World& world, const Sensor& sensor,
                                                                double distance);

} // namespace rigsight
