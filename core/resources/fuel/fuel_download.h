#pragma once

#include "core/resources/fuel/fuel_cache.h"
#include "core/resources/fuel/http.h"

namespace rigsight {

/// Puts the whole model into Gazebo's cache, or nothing. Returns its folder. Throws Failure.
fs::path downloadToFuelCache(const FuelUri& uri, const DownloadLimits& limits,
                             const DownloadProgress& progress);

} // namespace rigsight
