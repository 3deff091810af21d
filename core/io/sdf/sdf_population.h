#pragma once

// Gazebo Classic's `<population>`: many copies of one model, spread over a grid, a box or a cylinder.

#include "core/io/reader.h"

namespace rigsight {

/// For each copy, an element named `population` that has its `<name>` and `<pose>`, as an `<include>` would.
/// Gazebo draws random places anew on each start; here they follow from the population's name.
std::vector<Element> clonesOf(Reader& reader, const Element& population);

} // namespace rigsight
