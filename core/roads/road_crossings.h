#pragma once

#include "core/roads/road.h"

namespace rigsight {

/// Warns once of each two sections that run over each other outside an intersection.
void warnOfCrossings(const Road& road, Diagnostics& problems);

/// The stretches of a curve that pass through the intersections of other sections than `own`, in order.
std::vector<std::pair<double, double>>
passagesOf(const Curve& curve, const std::vector<const Intersection*>& all, const RoadSection& own);

} // namespace rigsight
