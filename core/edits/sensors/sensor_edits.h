#pragma once

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"

namespace rigsight {

class Draft;

struct Assignment {
    /// A key of the sensor's table, or the path of any value that the sensor's element already holds.
    std::string key;
    /// As typed, with units or not. Empty removes the value.
    std::optional<std::string> text;
};

/// The edit that gives a sensor those values, where each was written. Throws Failure, naming the value
/// and the reason, when one is not allowed or they do not go together.
Edit editSensor(const Document& document, std::string_view sensorId,
                const std::vector<Assignment>& assignments, EditConsent consent = {});

/// The same, as steps of a larger edit.
void assignValues(Draft& draft, std::string_view sensorId, const std::vector<Assignment>& assignments);

/// The same values as settings, to try them as an override without editing. Empty when they are not allowed.
std::optional<Settings> trialSettings(const Sensor& sensor, const std::vector<Assignment>& assignments);

} // namespace rigsight
