#pragma once

// Labels and temperatures for a model, a link or a visual, as Gazebo Sim's Label and Thermal plugins.
// An included model gets them in its include, so its own file and its other inclusions stay as they are.
// An empty `text` takes the value away. Each throws Failure when it cannot be done.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"

namespace rigsight {

Edit setLabel(const Document& document, const Entity& entity, const std::optional<std::string>& text,
              EditConsent consent = {});

/// In kelvin, unless `text` has a unit. Gazebo reads a temperature only on a visual, so a model gets one on
/// each. `red` gives them the material that hector's thermal camera shows as hot instead.
Edit setTemperature(const Document& document, const Entity& entity, const std::optional<std::string>& text,
                    EditConsent consent = {});

/// From 0 to 1, in an element that only Rigsight reads.
Edit setEmissivity(const Document& document, const Entity& entity, const std::optional<std::string>& text,
                   EditConsent consent = {});

/// The visuals that a model, link or visual stands for, each with its link.
std::vector<std::pair<const Link*, const Visual*>> visualsOf(const World& world, const Entity& entity);

} // namespace rigsight
