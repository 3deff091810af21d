#pragma once

// Finds the xacro macro call that generates a sensor, and what else that call generates.

#include "core/model/sensor.h"
#include "core/text/source_set.h"
#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// Whether the call is expanded only once. False for a call inside a macro that is called several times.
bool runsOnce(const World& world, const MacroCall& call);

/// Whether this expansion of a macro, or one nested in it, generated the element.
bool isMadeBy(const Element& element, const MacroCall& call);

struct OwnCall {
    MacroCall call;
    std::vector<std::string> others; ///< Descriptions of everything else that the call generates.
};

/// Returns the innermost macro call that generates the sensor, is expanded once and is in an editable file.
/// Returns nullopt if there is none, or if that call generates the whole robot.
std::optional<OwnCall> ownCallOf(const World& world, const SourceSet& sources, const Sensor& sensor);

} // namespace rigsight
