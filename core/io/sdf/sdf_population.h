#pragma once

// Expands Gazebo Classic's `<population>`: many copies of one model, spread over a grid, a box or a cylinder.

#include "core/io/reader.h"

namespace rigsight {

/// Returns one `population` element per copy, with a `<name>` and a `<pose>` as in an `<include>`. Gazebo
/// draws new random positions on each start, whereas here they are seeded by the population's name.
std::vector<Element> clonesOf(Reader& reader, const Element& population);

} // namespace rigsight
