#pragma once

#include "core/document/document.h"
#include "core/source/fuel/http.h"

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

/// Downloads those, then the ones that they name in turn, reading the document again as they arrive. One that
/// fails is an error in `problems`, at the line that names it.
std::vector<Fetched> fetchMissing(Document& document, Diagnostics& problems,
                                  const FetchListener& listener = {}, const DownloadLimits& limits = {});

} // namespace rigsight
