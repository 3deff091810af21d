#pragma once

// Finds a part of a model by its name, and sets its values whatever its kind.

#include "core/edits/sensors/sensor_edits.h"
#include "core/model/entity.h"

namespace rigsight {

/// Returns the part of the first of `kinds` that has one of that name. Throws Failure, naming `file`.
Entity partNamed(const World& world, const std::vector<Entity::Kind>& kinds, std::string_view name,
                 const std::string& file);

/// Sets a sensor's or a light's parameters, a device's streams, or the appearance of a model, link or visual.
/// Throws Failure.
Edit setValues(const Document& document, const Entity& subject, const std::vector<Assignment>& changes,
               EditConsent consent);

} // namespace rigsight
