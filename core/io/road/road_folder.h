#pragma once

#include "core/base/files/files.h"
#include "core/model/target.h"

namespace rigsight {

struct Road;

struct RoadFolder {
    size_t painted = 0, kept = 0; ///< Distinct images of tiles. One that is there already is kept.
    size_t removed = 0;           ///< Images that the road no longer shows.
};

/// Writes `world.sdf`, `groundtruth.json` and `textures/`. A file that is right already is left alone. Throws
/// Failure, also when the folder holds another `world.sdf`.
RoadFolder writeRoadFolder(const Road& road, const Target& target, const fs::path& folder);

} // namespace rigsight
