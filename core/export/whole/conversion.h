// One model from URDF to SDF, or back. Links and joints come from the world; what is only for Gazebo comes
// from `ported`, the model's element as the target needs it.
#pragma once

#include "core/base/diagnostic.h"
#include "core/model/target.h"
#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// Links on fixed joints are merged as Gazebo merges them, and stay as frames.
Element sdfFromUrdf(const World& world, int model, const Element& ported, const Target& target,
                    Diagnostics& notes);

/// Throws Failure for a model that holds others, or whose joints form a loop.
Element urdfFromSdf(const World& world, int model, const Element& ported, Diagnostics& notes);

} // namespace rigsight
