#pragma once

#include "core/model/target.h"
#include "core/text/xml/element.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

struct SensorKind;

/// The types that SDF defines, in every spelling.
std::vector<std::string> sensorTypes();

/// How a file for that dialect spells the kind's type.
std::string typeFor(const SensorKind& kind, Dialect dialect);

/// Four, that far from its -Z. Gazebo Sim runs no DVL without them.
void addDvlBeams(Element& sensor, double tiltDegrees);

/// A `<sensor>` with no plugin and with useful values for what people change first.
Element newSensorElement(const std::string& name, const std::string& type, Dialect dialect);

/// The values that a copy of `sensor` named `name` needs, so that it publishes beside the original and not
/// over it: each with the element that holds it and, for an attribute, that attribute's name.
struct DistinctValue {
    const Element* element;
    std::string attribute;
    std::string text;
};
std::vector<DistinctValue> distinctValues(const Element& sensor, const std::string& name);

/// Gives a `<sensor>` the attributes of a kind that SDF has no type for.
void markAsCustom(Element& sensor, const SensorKind& kind);

/// The element to add for a step of a path that a sensor lacks.
Element elementForStep(const PathStep& step);

} // namespace rigsight
