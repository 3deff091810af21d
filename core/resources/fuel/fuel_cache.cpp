#include "core/resources/fuel/fuel_cache.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace rigsight {
namespace {

/// Parses a version number. Returns 0 for anything but a positive integer.
int versionIn(std::string_view text) {
    return std::max(parseEntire<int>(text).value_or(0), 0);
}

/// Normalises the name of a cache folder for comparison. Releases of Gazebo differ in letter case and
/// escapes, and the server has changed its name.
std::string comparable(std::string_view name) {
    return replaceAll(toLower(percentDecoded(name)), "fuel.ignitionrobotics.org", "fuel.gazebosim.org");
}

std::vector<fs::path> foldersNamed(const std::vector<fs::path>& parents, const std::string& name) {
    std::vector<fs::path> found;
    std::error_code ignored;
    for (const fs::path& parent : parents)
        for (const auto& entry : fs::directory_iterator(parent, ignored))
            if (name.empty() || comparable(entry.path().filename().string()) == comparable(name))
                found.push_back(entry.path());
    return found;
}

} // namespace

std::optional<FuelUri> FuelUri::parse(std::string_view uri) {
    if (!uri.starts_with("https://") && !uri.starts_with("http://"))
        return std::nullopt;
    std::vector<std::string> parts;
    for (const std::string_view piece : split(uri, '/'))
        if (!piece.empty())
            parts.push_back(percentDecoded(piece));
    const auto escapes = [](const std::string& part) {
        return part == "." || part == ".." || part.find('/') != std::string::npos;
    };
    if (parts.size() > 4 && parts[3] != "models" && parts[3] != "worlds")
        parts.erase(parts.begin() + 2); // the API's version, which may be left out
    if (parts.size() < 5 || (parts[3] != "models" && parts[3] != "worlds") ||
        std::ranges::any_of(parts, escapes))
        return std::nullopt;
    FuelUri fuel{parts[0].substr(0, parts[0].size() - 1), parts[1], parts[2], parts[3], parts[4]};
    auto next = parts.begin() + 5;
    if (next != parts.end() && (*next == "tip" || versionIn(*next) > 0))
        fuel.version = versionIn(*next++);
    if (next != parts.end() && *next++ != "files")
        return std::nullopt;
    fuel.file = join({next, parts.end()}, "/");
    return fuel;
}

std::string FuelUri::modelUri() const {
    return fmt::format("{}://{}/1.0/{}/{}/{}", scheme, host, owner, kind, name);
}

std::vector<fs::path> fuelCaches() {
    std::vector<fs::path> caches;
    for (const auto& [variable, below] : {std::pair{"GZ_FUEL_CACHE_PATH", ""},
                                          {"IGN_FUEL_CACHE_PATH", ""},
                                          {"HOME", ".gz/fuel"},
                                          {"HOME", ".ignition/fuel"}})
        if (const char* folder = std::getenv(variable); folder && *folder != '\0')
            caches.push_back(*below == '\0' ? fs::path(folder) : fs::path(folder) / below);
    return caches;
}

std::optional<fs::path> findInFuelCache(const FuelUri& uri) {
    std::vector<fs::path> folders = fuelCaches();
    for (const std::string& name : {uri.host, uri.owner, uri.kind, uri.name, std::string()})
        folders = foldersNamed(folders, name);
    const auto versionOf = [](const fs::path& folder) { return versionIn(folder.filename().string()); };
    std::ranges::stable_sort(folders, std::greater{}, versionOf);
    for (const fs::path& folder : folders) {
        fs::path path = uri.file.empty() ? folder : folder / uri.file;
        if (versionOf(folder) > 0 && (uri.version == 0 || uri.version == versionOf(folder)) &&
            (isFile(path) || isFolder(path)))
            return path;
    }
    return std::nullopt;
}

fs::path downloadCache() {
    const std::vector<fs::path> caches = fuelCaches();
    if (caches.empty())
        throw Failure({}, "fetch-failed",
                      "there is no cache to download into; set HOME or GZ_FUEL_CACHE_PATH");
    return caches.front();
}

fs::path cacheFolderOf(const FuelUri& uri, int version) {
    return downloadCache() / replaceAll(replaceAll(uri.host, ":", "%3A"), "@", "%40") / toLower(uri.owner) /
           uri.kind / toLower(uri.name) / std::to_string(version);
}

} // namespace rigsight
