#pragma once

// Moves entities by their displayed pose, which includes the effects of joint positions and motion. All poses
// here are in the world frame.

#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/model/kinematics/placement.h"
#include "core/text/edit.h"

namespace rigsight {

/// Returns the entity's displayed pose, or nullopt if it cannot be moved.
std::optional<Pose> shownPoseOf(const World& world, const Overrides& overrides, const Entity& entity);

/// Returns `overrides` changed to display the entity at `pose`, together with the rest of its device.
Overrides draggedTo(const World& world, Overrides overrides, const Entity& entity, const Pose& pose);

/// Whether moving the entity sets a keyframe, because its motion overrides the pose in its file.
bool movesByKeyframes(const World& world, const Entity& entity);

/// Returns the indices of the links that move with the entity.
std::vector<int> linksMovedWith(const World& world, const Entity& entity);

/// Returns the edit that puts the entity at `pose`. It changes the entity's mount or, in the project, its
/// model's placement or its keyframe at the overrides' time. Throws Failure.
Edit dropAt(const Document& document, const Overrides& overrides, const Entity& entity, const Pose& pose,
            EditConsent consent = {});

/// Returns the edit that gives the entity this pose with every joint at zero. Throws Failure.
Edit moveToRestingPose(const Document& document, const Entity& entity, const Pose& pose,
                       EditConsent consent = {});

/// Like `dropAt`, for a sensor or device dropped on a surface of `link`. That link becomes its parent if
/// possible.
Edit dropOnLink(const Document& document, const Overrides& overrides, const Entity& entity, const Pose& pose,
                int link, EditConsent consent = {});

} // namespace rigsight
