#pragma once

#include "core/world/world.h"

namespace rigsight {

class Assets;

/// The bundled, lit yard with labelled and warm props that a model with no world stands on.
/// It is arranged once, so that it stays put while the model's sensors are edited.
class Stage {
public:
    /// Arranges the stage around the models of `world`, whose assets must be loaded. Throws Failure.
    Stage(const World& world, Assets& assets);

    void addTo(World& world) const;

private:
    World set_;
};

/// A sun and a fill light, for a world that would otherwise be unlit.
void addDaylight(World& world);

} // namespace rigsight
