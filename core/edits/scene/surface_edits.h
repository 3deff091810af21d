#pragma once

// Sets the label, temperature or emissivity of a model, a link or a visual. Labels and temperatures are
// written as Gazebo Sim's Label and Thermal plugins.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"

namespace rigsight {

/// Sets the class label, from 0 to 65535. In this function and the next two, a `text` of nullopt removes the
/// value, and Failure is thrown if the edit cannot be made. An included model gets the value in its include,
/// so that its own file and its other includes are unchanged.
Edit setLabel(const Document& document, const Entity& entity, const std::optional<std::string>& text,
              EditConsent consent = {});

/// Sets the temperature, in kelvin unless `text` has a unit. Gazebo reads a temperature only on a visual, so
/// a model gets one on each visual. The text `red` instead applies the material that hector's thermal camera
/// shows as hot.
Edit setTemperature(const Document& document, const Entity& entity, const std::optional<std::string>& text,
                    EditConsent consent = {});

/// Sets the emissivity, from 0 to 1, in an element that only Rigsight reads.
Edit setEmissivity(const Document& document, const Entity& entity, const std::optional<std::string>& text,
                   EditConsent consent = {});

/// Returns the visuals of a model or a link, or the visual itself, each with its link.
std::vector<std::pair<const Link*, const Visual*>> visualsOf(const World& world, const Entity& entity);

} // namespace rigsight
