#pragma once

#include "core/model/outline.h"

namespace rigsight {

/// Digits and a few capitals, stretched to fill a box of that size round `centre`. `weight` is the width of a
/// stroke over the height of a letter.
Outlines lettering(std::string_view text, const Vec2& centre, const Vec2& size, double weight = 0.17);

/// Strokes with round ends, between `|`. After a `~`, every second point is a parabola's control point.
Outlines strokesOf(std::string_view strokes, double width);

} // namespace rigsight
