#pragma once

// What else an edit would reach, named for a message.

#include "core/document/place.h"

namespace rigsight {

/// What differs between two readings besides the value at `place`. A sensor's own plugins may follow it
/// freely: they often repeat its rate on purpose.
std::vector<std::string> sideEffects(const World& before, const World& after, const Place& place);

/// The other elements that are made from the same text as `element`: by a macro that runs again, or in a
/// model that is included again.
std::vector<std::string> twinsOf(const World& world, const Element& element, int tree);

} // namespace rigsight
