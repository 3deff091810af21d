#pragma once

#include "core/base/geometry.h"

#include <string_view>
#include <vector>

namespace rigsight {

/// The points of a line, or the corners of a polygon with the first not repeated.
using Outline = std::vector<Vec2>;
using Outlines = std::vector<Outline>;

/// From `x y x y …`.
Outline outlineOf(std::string_view numbers);
Outline rectangle(const Vec2& low, const Vec2& high);
/// Round the origin.
Outline centredRectangle(const Vec2& size);
Outline disc(const Vec2& centre, double radius);
/// A line drawn `width` wide, with square ends and mitred corners. One that ends where it starts is a ring.
Outline ribbon(const Outline& line, double width);

Outline moved(const Eigen::Affine2d& transform, Outline outline);
Outlines moved(const Eigen::Affine2d& transform, Outlines outlines);
/// The part in which `normal · point` is at most `limit`. Separate parts stay joined along the cut.
Outline cutAt(const Outline& polygon, const Vec2& normal, double limit);
/// The part in which `normal · point` is from `low` to `high`.
Outline sliceOf(const Outline& polygon, const Vec2& normal, double low, double high);

/// Positive when it runs counter-clockwise.
double areaOf(const Outline& polygon);
Vec2 centroidOf(const Outline& polygon);
Eigen::AlignedBox2d boundsOf(const Outline& outline);

} // namespace rigsight
