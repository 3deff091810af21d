#pragma once

// Reading of `.road.yaml` files.

#include "core/base/files/files.h"
#include "core/roads/road.h"
#include "core/roads/road_fields.h"

namespace rigsight {

constexpr int roadVersion = 1;

/// Whether the file's name ends in `.road.yaml` or `.road.yml`.
bool isRoadFile(const fs::path& file);

/// Parses the top-level map of a road file. Throws Failure.
RoadEntry roadEntryOf(const std::string& text, const std::string& file);
/// Returns the listed sections, or those generated from the random seed. The section that `close_loop` adds
/// is not included. Throws Failure.
std::vector<Yaml> sectionsOf(const RoadEntry& road);

/// Builds the road from a file's text. Throws Failure, with the line, if the road is invalid.
Road readRoad(const std::string& text, const std::string& file, Diagnostics& problems);

} // namespace rigsight
