#pragma once

#include "core/edits/sensors/sensor_edits.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// `text` for the field, with what must change beside it so that a camera's angle, size and K agree.
std::vector<Assignment> withLinkedValues(const Sensor& sensor, const Field& field, const std::string& text);

/// What is in force: for the field of view of a camera with intrinsics, the angle that those give.
Setting effectiveValue(const Config& config, std::string_view key);

/// Where a field's value is written.
struct Provenance {
    std::string text; ///< "robot.xacro:12, as the argument 'fov' of the macro 'camera'"
    Span span;        ///< Of the value or, for one that is not stated, of the sensor.
};
Provenance provenanceOf(const Document& document, const Sensor& sensor, const Field& field);

} // namespace rigsight
