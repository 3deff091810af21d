#pragma once

#include "core/model/target.h"

namespace rigsight {

class Draft;

/// Gives a sensor that has just been added its plugin, its frame and the world's system. `frame` may name one
/// that exists.
void completeSensor(Draft& draft, const std::string& sensorId, const Target& target,
                    const std::string& frame = "");

} // namespace rigsight
