#pragma once

// What libsdformat requires of each element's attributes and children, as of SDF 1.12.

#include <cmath>
#include <string>
#include <vector>

namespace rigsight {

/// An attribute or child element that has a type, is required, or contains others that are.
struct SchemaEntry {
    enum class Type : char {
        Text = 's',
        Flag = 'b',
        Number = 'd',
        Pair = '2',
        Vector = '3',
        Colour = 'c',
        Pose = 'p'
    };

    std::string name; ///< An attribute's name starts with `@`.
    Type type = Type::Text;
    double min = -HUGE_VAL, max = HUGE_VAL;
    bool required = false;
    std::string definition; ///< The argument of `schemaOf` that gives this element's own entries.
};

/// Returns an element's entries, or none if it has no constrained parts. The starting definitions are `sdf`,
/// `model`, `link` and `joint`.
const std::vector<SchemaEntry>& schemaOf(const std::string& definition);

} // namespace rigsight
