#pragma once

// The syntax of Gazebo before 1.0: `<sensor:camera>` and `<controller:…>`, with angles in degrees.

#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

// These take both spellings.
bool isSensor(const Element& element);
bool isPlugin(const Element& element);
const std::string& libraryOf(const Element& plugin);

bool isLegacySensor(const Element& element);

/// The same `<sensor>` in today's spelling. Each part keeps the span of the one it stands for.
Element modernised(const Element& legacy);

struct LegacyValue {
    std::string path;
    std::string text;
};

/// What to write in `legacy` so that today's `path` reads as `text`. Empty where the old syntax has no place
/// for it. With an empty `text`, only the paths mean anything.
std::vector<LegacyValue> legacyValues(const Element& legacy, const std::string& path,
                                      const std::string& text);

} // namespace rigsight
