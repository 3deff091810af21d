#pragma once

// Finds what else an edit would change, and describes it for messages.

#include "core/document/place.h"

namespace rigsight {

/// Describes what differs between two worlds, apart from the value at `place`. Changes in a sensor's own
/// plugins are not counted, since they often repeat its rate on purpose.
std::vector<std::string> sideEffects(const World& before, const World& after, const Place& place);

/// Describes the other elements that are generated from the same source text as `element`, by a macro that is
/// called again or a model that is included again.
std::vector<std::string> elementsSharingSource(const World& world, const Element& element, int tree);

} // namespace rigsight
