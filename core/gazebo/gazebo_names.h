#pragma once

// The links and collision names that a URDF has after Gazebo merges (lumps) the links on fixed joints.

#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// Returns the index of the link that `link` is merged into, or `link` itself if it is not merged.
int lumpedLinkOf(const World& world, int link);

/// Returns Gazebo's name for the collision `own` of `link`, which becomes collision number `index` of the
/// link `survivor`. `own` is empty for an unnamed collision.
std::string gazeboCollisionName(const std::string& own, const std::string& link, const std::string& survivor,
                                size_t index);

/// Returns Gazebo's names for the link's own collisions. If several merged links have collisions, the numbers
/// in the names are a guess.
std::vector<std::string> gazeboCollisionNamesOf(const World& world, int link);

/// The `<gazebo>` block that keeps a fixed joint from being merged away.
Element preserveJointElement(const std::string& joint);

} // namespace rigsight
