#pragma once

// Builds the XML for new sensors and for copies of existing ones.

#include "core/model/target.h"
#include "core/text/xml/element.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

struct SensorKind;

/// Returns all known values of a `<sensor>`'s `type` attribute, including aliases.
std::vector<std::string> sensorTypes();

/// Returns the `type` attribute for this sensor kind in the given dialect.
std::string typeFor(const SensorKind& kind, Dialect dialect);

/// Adds four beams to a DVL, tilted by `tiltDegrees` from its -Z axis. Gazebo Sim needs beams to run a DVL.
void addDvlBeams(Element& sensor, double tiltDegrees);

/// Returns a `<sensor>` with no plugin, and with useful values for the most often changed parameters.
Element newSensorElement(const std::string& name, const std::string& type, Dialect dialect);

/// A value that must change in a copy of a sensor, so that the copy's names and topics do not collide with
/// the original's. `element` holds the value, and `attribute` is empty if the value is the element's text.
struct DistinctValue {
    const Element* element;
    std::string attribute;
    std::string text;
};
/// Returns the values to change in a copy of `sensor` that is called `name`.
std::vector<DistinctValue> distinctValues(const Element& sensor, const std::string& name);

/// Gives a `<sensor>` the attributes that declare a custom kind, which SDF has no type for.
void markAsCustom(Element& sensor, const SensorKind& kind);

/// Returns the element to create when a sensor lacks this step of an element path.
Element elementForStep(const PathStep& step);

} // namespace rigsight
