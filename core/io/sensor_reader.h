#pragma once

// Reads a `<sensor>` element into a Sensor, using the parameter table of its kind.

#include "core/io/reader.h"
#include "core/sensors/sensor_kind.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

/// Reads a `<sensor>`. The caller attaches it to a link. `scope` is the id of its link or joint.
Sensor readSensor(Reader& reader, const Element& written, const std::string& scope, int tree);

/// Fills in the settings of a sensor whose `kind` and `element` are already set.
void readSettings(Reader& reader, Sensor& sensor);

/// The path of a field below a sensor's element, and the scale factor of the value written there.
struct FieldPlace {
    ElementPath path;
    double scale = 1;
};

/// Returns the first of the field's alternative paths that `sensor` uses, or else the path to write it at.
FieldPlace placeOf(const SensorKind& kind, const Field& field, const Element& sensor);

} // namespace rigsight
