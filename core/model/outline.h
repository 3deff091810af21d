#pragma once

// 2D polylines and polygons: construction, clipping and measurement.

#include "core/base/geometry.h"

#include <string_view>
#include <vector>

namespace rigsight {

/// The points of a line, or the corners of a polygon with the first not repeated.
using Outline = std::vector<Vec2>;
using Outlines = std::vector<Outline>;

/// Parses `x y x y …`. The text must hold only valid numbers.
Outline outlineOf(std::string_view numbers);
Outline rectangle(const Vec2& low, const Vec2& high);
/// Returns a rectangle centred on the origin.
Outline centredRectangle(const Vec2& size);
Outline disc(const Vec2& centre, double radius);
/// Returns the polygon of a polyline stroked `width` wide, with square ends and mitred corners. A line that
/// ends where it starts gives a ring.
Outline strokePolyline(const Outline& line, double width);

Outline moved(const Eigen::Affine2d& transform, Outline outline);
Outlines moved(const Eigen::Affine2d& transform, Outlines outlines);
/// Clips a polygon to where `normal · point` is at most `limit`. Separate parts stay joined along the cut.
Outline cutAt(const Outline& polygon, const Vec2& normal, double limit);
/// Clips a polygon to where `normal · point` is from `low` to `high`.
Outline sliceOf(const Outline& polygon, const Vec2& normal, double low, double high);

/// Returns the signed area, which is positive for a counter-clockwise polygon.
double areaOf(const Outline& polygon);
Vec2 centroidOf(const Outline& polygon);
Eigen::AlignedBox2d boundsOf(const Outline& outline);

} // namespace rigsight
