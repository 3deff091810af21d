#pragma once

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

/// The Fuel models that the world names and the cache lacks, each once.
std::vector<const Reference*> missingFromFuel(const World& world);

/// The hosts of those models that are not among `servers`.
std::set<std::string> unconfirmedServers(const World& world, const FuelServers& servers);

/// Downloads the missing models from `servers`, then the ones that they name in turn, reading the document
/// again as they arrive. One that fails is an error in `problems`, at the line that names it.
std::vector<Fetched> fetchMissing(Document& document, const FuelServers& servers, Diagnostics& problems,
                                  const FetchListener& listener = {}, const DownloadLimits& limits = {});

} // namespace rigsight
