#pragma once

// Converts one model from URDF to SDF, or back. Links and joints come from the `World`. Gazebo-specific
// elements come from `ported`, the model's XML element after porting to the target.

#include "core/base/diagnostic.h"
#include "core/model/target.h"
#include "core/text/xml/element.h"

namespace rigsight {

struct World;

/// Returns the SDF `<model>`. Links on fixed joints are lumped as Gazebo lumps them, and remain as frames.
Element sdfFromUrdf(const World& world, int model, const Element& ported, const Target& target,
                    Diagnostics& notes);

/// Returns the URDF `<robot>`. Throws Failure if the model has nested models or its joints form a loop.
Element urdfFromSdf(const World& world, int model, const Element& ported, Diagnostics& notes);

} // namespace rigsight
