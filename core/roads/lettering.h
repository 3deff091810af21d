#pragma once

// A small stroke font for the text on road signs and markings.

#include "core/model/outline.h"

namespace rigsight {

/// Returns the polygons of `text`, stretched to fill a box of `size` around `centre`. Only digits and the
/// capitals E, N, O, P, S, T and Z exist. `weight` is the stroke width divided by the letter height.
Outlines lettering(std::string_view text, const Vec2& centre, const Vec2& size, double weight = 0.17);

/// Returns the polygons of round-ended strokes, given as lists of x y pairs separated by `|`. In a stroke
/// that starts with `~`, every second point is a quadratic Bézier's control point.
Outlines strokesOf(std::string_view strokes, double width);

} // namespace rigsight
