#pragma once

#include "core/io/reader.h"
#include "core/model/shape.h"

namespace rigsight {

constexpr size_t maxPolylinePoints = 10'000; ///< In one geometry.

/// The element inside the `<geometry>` of a visual or collision. Null, with a warning, when there is none.
const Element* shapeElementOf(Reader& reader, const Element& owner);
Shape readSdfShape(Reader& reader, const Element& owner);

} // namespace rigsight
