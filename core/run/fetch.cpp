#include "core/run/fetch.h"

#include "core/base/text.h"
#include "core/source/fuel/fuel_download.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

std::string downloadKeyOf(const Reference& reference) {
    const FuelUri uri = FuelUri::parse(reference.uri).value();
    return fmt::format("{}/{}", toLower(uri.modelUri()), uri.version);
}

} // namespace

std::vector<const Reference*> missingFromFuel(const World& world) {
    std::set<std::string> seen;
    std::vector<const Reference*> missing;
    for (const Reference& reference : world.references)
        if (reference.file.empty() && FuelUri::parse(reference.uri) &&
            seen.insert(downloadKeyOf(reference)).second)
            missing.push_back(&reference);
    return missing;
}

std::vector<Fetched> fetchMissing(Document& document, Diagnostics& problems, const FetchListener& listener,
                                  const DownloadLimits& limits) {
    constexpr size_t maxDownloads = 5000; // a server could name new models for ever
    std::vector<Fetched> fetched;
    std::set<std::string> tried;
    for (size_t before = SIZE_MAX; before != fetched.size(); document.reread(document.options())) {
        before = fetched.size();
        for (const Reference* reference : missingFromFuel(document.world())) {
            const FuelUri uri = FuelUri::parse(reference->uri).value();
            // A pinned version may have come in since, as the newest.
            if (findInFuelCache(uri) || !tried.insert(downloadKeyOf(*reference)).second)
                continue;
            try {
                if (tried.size() > maxDownloads)
                    throw Failure({}, "limit-exceeded",
                                  fmt::format("one file may fetch at most {} models", maxDownloads));
                if (listener.onStart)
                    listener.onStart(uri.modelUri());
                fetched.push_back({uri.modelUri(), downloadToFuelCache(uri, limits, listener.onProgress)});
            } catch (const Failure& failure) {
                const Diagnostic& cause = failure.diagnostic();
                problems.error(document.sources().locate(reference->span), cause.code,
                               fmt::format("cannot fetch {}: {}", inQuotes(uri.modelUri()), cause.message));
                if (cause.code == "fetch-cancelled") {
                    document.reread(document.options());
                    return fetched;
                }
            }
        }
    }
    return fetched;
}

} // namespace rigsight
