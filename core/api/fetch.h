#pragma once

// Downloads the Gazebo Fuel models that a document refers to.

#include "core/document/document.h"
#include "core/resources/fuel/fuel_servers.h"
#include "core/resources/fuel/http.h"

#include <set>

namespace rigsight {

struct FetchListener {
    std::function<void(const std::string& uri)> onStart;
    DownloadProgress onProgress;
};

struct Fetched {
    std::string uri;
    fs::path folder;
};

/// Returns one reference to each Fuel model that the world names and the cache lacks.
std::vector<const Reference*> missingFromFuel(const World& world);

/// Returns the hosts of the missing Fuel models that are not among `servers`.
std::set<std::string> unconfirmedServers(const World& world, const FuelServers& servers);

/// Downloads the missing models from `servers`, then the models that those refer to, rereading the document
/// as they arrive. A failed download is an error in `problems`, at the line that names the model.
std::vector<Fetched> fetchMissing(Document& document, const FuelServers& servers, Diagnostics& problems,
                                  const FetchListener& listener = {}, const DownloadLimits& limits = {});

} // namespace rigsight
