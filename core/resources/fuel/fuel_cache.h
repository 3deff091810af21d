#pragma once

// Fuel is Gazebo's server of models. Its URIs and its cache are laid out as gz-fuel-tools does it.

#include "core/base/files/files.h"

#include <optional>

namespace rigsight {

/// `https://HOST/1.0/OWNER/models/NAME[/VERSION][/files/PATH]`, with escapes decoded.
struct FuelUri {
    std::string scheme;
    std::string host; ///< With any port.
    std::string owner;
    std::string kind; ///< `models` or `worlds`.
    std::string name;
    int version = 0; ///< 0 is the newest.
    std::string file;

    /// Empty for any other URI, and for one whose parts would lead out of the cache.
    static std::optional<FuelUri> parse(std::string_view uri);

    /// Of the model as a whole, with no version and no escapes.
    std::string modelUri() const;
};

std::vector<fs::path> fuelCaches();
/// The one to download into. Throws Failure.
fs::path downloadCache();

/// The model's folder, or the file in it.
std::optional<fs::path> findInFuelCache(const FuelUri& uri);

/// Where Gazebo looks for that version.
fs::path cacheFolderOf(const FuelUri& uri, int version);

} // namespace rigsight
