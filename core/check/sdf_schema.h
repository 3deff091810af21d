#pragma once

// What libsdformat demands of each element's attributes and children, as of SDF 1.12.

#include <cmath>
#include <string>
#include <vector>

namespace rigsight {

/// An attribute or a child element that has a type, is required or has such parts itself.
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

    std::string name; ///< An attribute's starts with `@`.
    Type type = Type::Text;
    double min = -HUGE_VAL, max = HUGE_VAL;
    bool required = false;
    std::string definition; ///< What `schemaOf` knows its own parts by.
};

/// Starts from `sdf`, `model`, `link` or `joint`. Empty for an element with no such parts.
const std::vector<SchemaEntry>& schemaOf(const std::string& definition);

} // namespace rigsight
