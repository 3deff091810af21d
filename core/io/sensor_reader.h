#pragma once

#include "core/io/reader.h"
#include "core/sensors/sensor_kind.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

/// Reads a `<sensor>` through its kind's table. The caller mounts it. `scope` is its link's or joint's id.
Sensor readSensor(Reader& reader, const Element& written, const std::string& scope, int tree);

/// Fills in the settings of a sensor that has its kind and element.
void readSettings(Reader& reader, Sensor& sensor);

/// Where a field is written below a sensor's element, and the scale of what is written there.
struct FieldPlace {
    ElementPath path;
    double scale = 1;
};

/// In the first spelling that the element uses, else the usual one.
FieldPlace placeOf(const SensorKind& kind, const Field& field, const Element& sensor);

} // namespace rigsight
