// What is left of a URDF's names once Gazebo has merged the links on fixed joints.
#pragma once

#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// The link itself, or the one that it is merged into.
int lumpedLinkOf(const World& world, int link);

/// The name that Gazebo gives a URDF's collision, the `index`th of the link that survives.
std::string gazeboCollisionName(const std::string& own, const std::string& link, const std::string& survivor,
                                size_t index);

/// Those of the link's own collisions. Where several merged links have some, their numbers are a guess.
std::vector<std::string> gazeboCollisionNamesOf(const World& world, int link);

/// The `<gazebo>` block that keeps a fixed joint from being merged away.
Element preserveJointElement(const std::string& joint);

} // namespace rigsight
