// Moving things by where they are to appear, whatever joints and motion have done to them.
#pragma once

#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/model/placement.h"
#include "core/text/edit.h"

namespace rigsight {

/// In the world; empty for what cannot be moved.
std::optional<Pose> shownPoseOf(const World& world, const Overrides& overrides, const Entity& entity);

/// `overrides`, with the entity and its device shown at that pose.
Overrides draggedTo(const World& world, Overrides overrides, const Entity& entity, const Pose& pose);

/// Whether moving it sets a keyframe, since its pose in the files then has no say.
bool movesByKeyframes(const World& world, const Entity& entity);

/// The links that go with the entity when it is moved.
std::vector<int> linksMovedWith(const World& world, const Entity& entity);

/// The edit that leaves it there: of its mount, or in the project of its model's placement or of its keyframe
/// at the overrides' time. Throws Failure.
Edit dropAt(const Document& document, const Overrides& overrides, const Entity& entity, const Pose& pose,
            EditConsent consent = {});

/// The same for a sensor that is put on a surface of that link, from which it then hangs if it can.
Edit dropOnLink(const Document& document, const Overrides& overrides, const Entity& entity, const Pose& pose,
                int link, EditConsent consent = {});

} // namespace rigsight
