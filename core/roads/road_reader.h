#pragma once

#include "core/base/files/files.h"
#include "core/roads/road.h"
#include "core/roads/road_fields.h"

namespace rigsight {

constexpr int roadVersion = 1;

/// By its name, which ends in `.road.yaml`.
bool isRoadFile(const fs::path& file);

/// The top of a road file. Throws Failure.
RoadEntry roadEntryOf(const std::string& text, const std::string& file);
/// Those that are written, or those of its seed, without one that closes the loop. Throws Failure.
std::vector<Yaml> sectionsOf(const RoadEntry& road);

/// Throws Failure, with the line, for a road that cannot be built.
Road readRoad(const std::string& text, const std::string& file, Diagnostics& problems);

} // namespace rigsight
