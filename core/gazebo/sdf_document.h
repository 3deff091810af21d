#pragma once

// The root element and the XML namespaces of the SDF files that Rigsight writes.

#include "core/model/target.h"
#include "core/text/xml/element.h"

namespace rigsight {

Element sdfRoot(const Target& target);

/// Declares on `top` each XML prefix used within it. `rigsight` is declared on each element that uses it.
void declarePrefixes(Element& top);

} // namespace rigsight
