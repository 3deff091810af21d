#pragma once

// URIs and the local cache of Fuel, Gazebo's model server. Both follow the layout of gz-fuel-tools.

#include "core/base/files/files.h"

#include <optional>

namespace rigsight {

/// The parts of `https://HOST/1.0/OWNER/models/NAME[/VERSION][/files/PATH]`, with escapes decoded.
struct FuelUri {
    std::string scheme;
    std::string host; ///< Includes the port, if there is one.
    std::string owner;
    std::string kind; ///< `models` or `worlds`.
    std::string name;
    int version = 0; ///< 0 means the newest version.
    std::string file;

    /// Returns nullopt for a URI that is not Fuel's, or whose parts would lead out of the cache.
    static std::optional<FuelUri> parse(std::string_view uri);

    /// Returns the URI of the whole model, with no version and no escapes.
    std::string modelUri() const;
};

std::vector<fs::path> fuelCaches();
/// Returns the cache folder to download into. Throws Failure when the environment names none.
fs::path downloadCache();

/// Returns the model's cached folder, or the file in it that `uri` names; nullopt when it is not cached.
std::optional<fs::path> findInFuelCache(const FuelUri& uri);

/// Returns the folder in the download cache where Gazebo looks for that version of the model.
fs::path cacheFolderOf(const FuelUri& uri, int version);

} // namespace rigsight
