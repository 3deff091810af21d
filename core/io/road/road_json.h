#pragma once

#include "core/sensors/reading.h"
#include "core/text/json.h"

namespace rigsight {

struct Road;

/// As `groundtruth.json` has it.
Json groundTruthOf(const Road& road);
Json groundTruthOf(const Road& road, size_t section);

Json lanesJsonOf(const RoadView& road);
/// Throws what JSON does.
std::vector<RoadView::Line> lanesFrom(const Json& lanes);
/// Null for none.
Json groundPointJsonOf(const Box& box);

} // namespace rigsight
