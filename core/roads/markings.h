#pragma once

#include "core/roads/curve.h"
#include "core/roads/road_classes.h"

namespace rigsight {

constexpr double lineWidth = 0.02; ///< In metres, as all the sizes here are, before any scale.

const std::vector<std::string>& lineStyles();
/// The paint of a line beside a curve. Dashes start where the distance along it plus `phase` is 0.
Outlines paintOfLine(const Curve& curve, double offset, double from, double to, const std::string& style,
                     double phase);

/// Round the origin, for traffic along +X. `size` is along and across.
Outlines paintOfMarking(const RoadClass& marking, const Vec2& size);
/// Slanting stripes within a polygon.
Outlines hatchingOf(const Outline& polygon);

} // namespace rigsight
