#pragma once

// Downloads models from a Fuel server.

#include "core/resources/fuel/fuel_cache.h"
#include "core/resources/fuel/http.h"

namespace rigsight {

/// Downloads a whole model into Gazebo's cache atomically, and returns its folder. Throws Failure.
fs::path downloadToFuelCache(const FuelUri& uri, const DownloadLimits& limits,
                             const DownloadProgress& progress);

} // namespace rigsight
