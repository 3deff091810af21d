#pragma once

// Values derived from a sensor's settings, for display.

#include <string>
#include <vector>

namespace rigsight {

struct Sensor;
struct World;

/// Returns pairs of label and formatted value: resolution at `distance` metres, depth error, data rate,
/// topics and frame_id.
std::vector<std::pair<std::string, std::string>> derivedFactsOf(const World& world, const Sensor& sensor,
                                                                double distance);

} // namespace rigsight
