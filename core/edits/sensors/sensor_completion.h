#pragma once

// Adds what a new sensor needs in order to publish in a target simulator.

#include "core/model/target.h"

namespace rigsight {

class Draft;

/// Adds the plugin, the frame and the world system for a newly added sensor. `frame` may name an existing
/// frame to use as its frame_id.
void completeSensor(Draft& draft, const std::string& sensorId, const Target& target,
                    const std::string& frame = "");

} // namespace rigsight
