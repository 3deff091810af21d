#pragma once

#include "core/model/sensor.h"
#include "core/text/source_set.h"
#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// False for a call inside a macro that is itself called again.
bool runsOnce(const World& world, const MacroCall& call);

/// Whether that run of a macro, or one inside it, made the element.
bool isMadeBy(const Element& element, const MacroCall& call);

struct OwnCall {
    MacroCall call;
    std::vector<std::string> others; ///< All else that it makes.
};

/// The innermost macro call that makes the sensor, runs once and may be written. Empty when there is none
/// short of the one that makes the whole robot.
std::optional<OwnCall> ownCallOf(const World& world, const SourceSet& sources, const Sensor& sensor);

} // namespace rigsight
