#pragma once

// Relates the elements of an expanded xacro file to the macro calls that generate them.

#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// Whether the call is expanded only once. False for a call inside a macro that is called several times.
bool runsOnce(const World& world, const MacroCall& call);

/// Whether this expansion of a macro, or one nested in it, generated the element.
bool isMadeBy(const Element& element, const MacroCall& call);

} // namespace rigsight
