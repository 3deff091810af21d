#pragma once

// The settings that a new dataset starts from, for each kind of scene, and what is known about its site.

#include "core/model/recording/dataset_config.h"

namespace rigsight {

struct StartingPoint {
    std::string name, title;
    std::vector<ConfigChange> changes; ///< To the settings of the first, a table top.
};

const std::vector<StartingPoint>& startingPoints();

/// Returns the settings of a new project with the starting point of that name, which must exist.
DatasetConfig defaultDatasetConfig(const std::string& scene = "table");

/// Returns the changes that expose the frames like the photos in a folder. Throws Failure.
std::vector<ConfigChange> changesForSite(const fs::path& photos);

} // namespace rigsight
