#pragma once

// Finds where a road runs over itself, or through its own intersections.

#include "core/roads/road.h"

namespace rigsight {

/// Warns once for each pair of sections that overlap outside an intersection.
void warnOfCrossings(const Road& road, Diagnostics& problems);

/// Returns the arc-length intervals, in metres and in order, where a curve of section `own` passes through
/// other sections' intersections. Empty if `own` is itself an intersection.
std::vector<std::pair<double, double>>
passagesOf(const Curve& curve, const std::vector<const Intersection*>& all, const RoadSection& own);

} // namespace rigsight
