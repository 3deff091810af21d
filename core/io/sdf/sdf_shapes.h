#pragma once

// Reads the `<geometry>` of SDF visuals and collisions.

#include "core/io/reader.h"
#include "core/model/shape.h"

namespace rigsight {

/// Returns the element inside the `<geometry>` of a visual or collision. Warns and returns null if it has
/// none.
const Element* shapeElementOf(Reader& reader, const Element& owner);
Shape readSdfShape(Reader& reader, const Element& owner);

} // namespace rigsight
