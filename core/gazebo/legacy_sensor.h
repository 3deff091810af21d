#pragma once

// Reads and writes the sensor syntax of Gazebo before 1.0: `<sensor:camera>` and `<controller:…>`, with
// angles in degrees.

#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

// The next three functions accept both the legacy and the current syntax.
bool isSensor(const Element& element);
bool isPlugin(const Element& element);
const std::string& libraryOf(const Element& plugin);

bool isLegacySensor(const Element& element);

/// Converts a legacy sensor to a current `<sensor>`. Each element keeps the source span of its original.
Element modernised(const Element& legacy);

struct LegacyValue {
    std::string path;
    std::string text;
};

/// Returns what to write in `legacy` so that the current syntax's `path` reads as `text`. Empty if the legacy
/// syntax has no place for it. If `text` is empty, only the result's paths are meaningful.
std::vector<LegacyValue> legacyValues(const Element& legacy, const std::string& path,
                                      const std::string& text);

} // namespace rigsight
