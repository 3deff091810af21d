#pragma once

// Moves and reparents sensors, links, models and other entities.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"

namespace rigsight {

struct Move {
    /// The new pose as six values, or just a position, in the same frame as the mount's pose in the file.
    /// Values are in metres and radians unless they have a unit. An empty string keeps the current pose.
    std::string pose;
    /// If true, `pose` is added to the current pose, component by component.
    bool relative = false;
    /// The new parent link, if any. With no `pose`, the offset from the parent stays the same.
    std::optional<Entity> parent;
    /// With a new parent and no `pose`, keeps the pose in the world instead.
    bool keepPlace = false;
    bool sensorAlone = false; ///< If true, a sensor moves without the rest of its device.
};

/// Edits the entity's mount, and then every pose that would not follow by itself, so that a device's body,
/// imagers and optical frames stay together. Throws Failure.
Edit moveEntity(const Document& document, const Entity& entity, const Move& move, EditConsent consent = {});

struct ParentChoices {
    /// The possible parent links; empty if the entity is not attached to a link.
    std::vector<int> links;
    int current = none;
};

/// Returns the links that the entity can be reparented to, and its current parent. There are none if it
/// cannot be moved.
ParentChoices parentChoices(const World& world, const Entity& entity);

} // namespace rigsight
