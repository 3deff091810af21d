#include "core/api/fetch.h"

#include "core/base/text.h"
#include "core/resources/fuel/fuel_download.h"
#include "core/text/xml/element.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// Returns whether a value is a literal in the model's XML, was given by the user, or is only a concatenation
/// of such values.
bool isWrittenOut(const std::vector<Origin>& origins) {
    return std::ranges::all_of(origins, [](const Origin& origin) {
        if (origin.kind != Origin::Kind::Expression)
            return origin.kind != Origin::Kind::YamlEntry;
        return origin.joined && std::ranges::all_of(origin.joined->pieces, [](const Joined::Piece& piece) {
                   return isWrittenOut(piece.origins);
               });
    });
}

/// Throws Failure if xacro computed the reference's URI. Xacro can read the environment or any local file,
/// and the request would leak that data to the server.
void refuseIfComputed(const Reference& reference, const Document& document) {
    if (document.sources().file(reference.span.file).text().find(reference.uri) != std::string::npos)
        return;
    bool written = false;
    const auto consider = [&](const Value& value) {
        written |= value.text == reference.uri && isWrittenOut(value.origins);
    };
    for (const Tree& tree : document.world().trees)
        forEachElement(*tree.root, [&](const Element& element) {
            consider(element.value);
            for (const Attribute& attribute : element.attributes)
                consider(attribute.value);
        });
    if (!written)
        throw Failure({}, "fetch-refused",
                      "part of its address is computed on this machine, and would be sent to the server; "
                      "write the address out");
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
    constexpr size_t maxDownloads = 5000; // a server could refer to new models endlessly
    std::vector<Fetched> fetched;
    std::set<std::string> tried;
    for (size_t before = SIZE_MAX; before != fetched.size(); document.reread(document.options())) {
        before = fetched.size();
        for (const Reference* reference : missingFromFuel(document.world())) {
            const FuelUri uri = FuelUri::parse(reference->uri).value();
            // A pinned version may have been downloaded in the meantime, as the model's latest version.
            if (findInFuelCache(uri) || !tried.insert(downloadKeyOf(*reference)).second)
                continue;
            try {
                if (tried.size() > maxDownloads)
                    throw Failure({}, "limit-exceeded",
                                  fmt::format("one file may fetch at most {} models", maxDownloads));
                refuseIfComputed(*reference, document);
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
