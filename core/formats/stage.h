#pragma once

#include "core/world/world.h"

namespace rigsight {

class Assets;

/// The bundled, lit yard with labelled and warm props that a model with no world stands on.
class Stage {
public:
    /// Throws Failure.
    explicit Stage(Assets& assets);

    /// Arranges the stage around the models of `world`, whose assets must be loaded. It follows their
    /// links and not their sensors' poses, so that moving a sensor changes what that sensor sees.
    void addTo(World& world, const Assets& assets) const;

private:
    World set_;
};

/// A sun and a fill light, for a world that would otherwise be unlit.
void addDaylight(World& world);

} // namespace rigsight
