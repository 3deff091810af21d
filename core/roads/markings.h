#pragma once

// The polygons of lane lines and other road markings. Sizes are in metres, before the road's scale is
// applied.

#include "core/roads/curve.h"
#include "core/roads/road_classes.h"

namespace rigsight {

constexpr double lineWidth = 0.02; ///< In metres.

const std::vector<std::string>& lineStyles();
/// Returns the polygons of a lane line `offset` to the left of a curve, between two arc lengths. A dash
/// starts where the arc length plus `phase` is 0.
Outlines paintOfLine(const Curve& curve, double offset, double from, double to, const std::string& style,
                     double phase);

/// Returns the polygons of a marking, centred on the origin, for traffic along +X. `size` is along and across
/// the road.
Outlines paintOfMarking(const RoadClass& marking, const Vec2& size);
/// Returns diagonal stripes clipped to a polygon.
Outlines hatchingOf(const Outline& polygon);

} // namespace rigsight
