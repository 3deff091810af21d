#include "core/run/fetch.h"

#include "core/base/text.h"
#include "core/document/project_edits.h"
#include "core/source/fuel/fuel_download.h"
#include "core/source/xml_printer.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// Xacro can compute a URI from the environment or from any file on this machine, and the request would carry
/// that to the server. So each part of the URI must be written in the model's XML or be given by the user.
void refuseIfComputed(const std::string& uri, const Document& document) {
    for (const std::string_view part : split(std::string_view(uri).substr(0, uri.find("/files/")), '/')) {
        bool written = std::ranges::any_of(optionsInForce(document).arguments, [&](const auto& argument) {
            return argument.second.find(part) != std::string::npos;
        });
        for (FileId id = 0; id < document.sources().size() && !written; ++id)
            if (const std::string& text = document.sources().file(id).text(); trim(text).starts_with('<'))
                written =
                    text.find(part) != std::string::npos || text.find(escapeXml(part)) != std::string::npos;
        if (!written)
            throw Failure({}, "fetch-refused",
                          "part of its address is computed on this machine, and would be sent to the server; "
                          "write the address out");
    }
}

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

std::set<std::string> unconfirmedServers(const World& world, const FuelServers& servers) {
    std::set<std::string> hosts;
    for (const Reference* reference : missingFromFuel(world))
        if (const auto uri = FuelUri::parse(reference->uri); uri && !servers.allows(*uri))
            hosts.insert(uri->host);
    return hosts;
}

std::vector<Fetched> fetchMissing(Document& document, const FuelServers& servers, Diagnostics& problems,
                                  const FetchListener& listener, const DownloadLimits& limits) {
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
                refuseIfComputed(reference->uri, document);
                if (!servers.allows(uri))
                    throw Failure({}, "server-unconfirmed",
                                  inQuotes(uri.host) + " is not one of your Fuel servers");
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
