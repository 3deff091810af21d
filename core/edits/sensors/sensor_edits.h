#pragma once

// Sets and removes the parameters of a sensor.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"

namespace rigsight {

class Draft;
struct Param;

struct Assignment {
    /// A key from the sensor's parameter table, or the path of any value that its element already holds.
    std::string key;
    /// The value as typed, with or without units. Nullopt removes the value.
    std::optional<std::string> text;
};

/// Parses a value that has no unit suffix. Throws Failure at `where`, with the reason, if it is invalid.
Setting requireSetting(const Param& param, std::string_view text, const SourceLocation& where);

/// Returns the edit that assigns a sensor's values, changing each one where it is written. Throws Failure,
/// naming the value and the reason, if a value is invalid or the values are inconsistent.
Edit editSensor(const Document& document, std::string_view sensorId,
                const std::vector<Assignment>& assignments, EditConsent consent = {});

/// Like `editSensor`, but as steps of a larger edit.
void assignValues(Draft& draft, std::string_view sensorId, const std::vector<Assignment>& assignments);

/// Returns the sensor's settings with the assignments applied, for previewing them without an edit. Returns
/// nullopt if an assignment is invalid or removes a value.
std::optional<Settings> trialSettings(const Sensor& sensor, const std::vector<Assignment>& assignments);

} // namespace rigsight
