#pragma once

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"

namespace rigsight {

struct Move {
    /// Six values or just the position, measured as the file measures the mount's pose, each with a unit or
    /// not. Empty keeps it.
    std::string pose;
    bool relative = false; ///< `pose` is added to the present one.
    /// The link to hang from instead. With no `pose`, the offset from the parent stays the same.
    std::optional<Entity> parent;
    bool keepPlace = false;   ///< With a new parent and no pose: it stays where it is in the world.
    bool sensorAlone = false; ///< A sensor moves without the device that it is part of.
};

/// Edits the entity's mount, and then every pose that would not follow by itself, so that a device's body,
/// imagers and optical frames stay together. Throws Failure.
Edit moveEntity(const Document& document, const Entity& entity, const Move& move, EditConsent consent = {});

struct ParentChoices {
    std::vector<int> links; ///< Empty when nothing holds the entity to a link.
    int current = none;
};

/// The links that it can hang from.
ParentChoices parentChoices(const World& world, const Entity& entity);

} // namespace rigsight
