#pragma once

// Exports a road as a folder that holds a Gazebo world, its textures and its ground truth.

#include "core/base/files/files.h"
#include "core/model/target.h"

namespace rigsight {

struct Road;

/// Counts of the textures that `writeRoadFolder` handled.
struct RoadFolder {
    /// The numbers of distinct tile textures that were rendered, and that already existed and were kept.
    size_t painted = 0, kept = 0;
    size_t removed = 0; ///< The number of textures deleted because the road no longer uses them.
};

/// Writes `world.sdf`, `groundtruth.json` and `textures/`, leaving files that are up to date untouched.
/// Throws Failure if writing fails, or if the folder holds a `world.sdf` that was not made from a road file.
RoadFolder writeRoadFolder(const Road& road, const Target& target, const fs::path& folder);

} // namespace rigsight
