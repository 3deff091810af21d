#pragma once

#include "core/model/world.h"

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

/// Stands in for the ground and the sun that nearly every Gazebo has and this machine may not, and lights
/// a standalone model.
void addStandIns(World& world);
/// Whether the URI is that of the ground or the sun.
bool hasStandIn(std::string_view uri);

/// Lifts each model that drives a lane at no stated height, if some of it would be under the road.
void standOnRoad(World& world, const Assets& assets);

} // namespace rigsight
