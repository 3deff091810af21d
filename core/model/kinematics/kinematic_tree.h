#pragma once

// Walks the tree that a world's joints make of its links.

#include <vector>

namespace rigsight {

struct World;

/// Returns the index of each link's parent joint, or `none` for a root link.
std::vector<int> parentJointsOf(const World& world);

/// Returns `link` and all its descendants, each after its parent.
std::vector<int> linksBelow(const World& world, int link);

} // namespace rigsight
