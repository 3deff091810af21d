#pragma once

// Keeps a camera's dependent parameters consistent, and traces where a parameter's value is written.

#include "core/edits/sensors/sensor_edits.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Returns the assignment of `text` to the field, followed by the assignments that keep a camera's field of
/// view, image size and intrinsics consistent.
std::vector<Assignment> withLinkedValues(const Sensor& sensor, const Field& field, const std::string& text);

/// Returns the value that takes effect. If a camera states intrinsics, its field of view is derived from
/// them.
Setting effectiveValue(const Config& config, std::string_view key);

/// Where a field's value is written.
struct Provenance {
    /// A description for the user, such as "robot.xacro:12, by the parameter 'fov', in the macro 'camera'".
    std::string text;
    Span span; ///< The span of the value, or of the sensor if the value is not stated.
};
Provenance provenanceOf(const Document& document, const Sensor& sensor, const Field& field);

} // namespace rigsight
