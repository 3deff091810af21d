#pragma once

// Resolves the URIs in model files to local paths, following the search paths of Gazebo and ROS.

#include "core/resources/package_index.h"

#include <map>
#include <memory>
#include <optional>

namespace rigsight {

/// Folders that the user has chosen for packages and models, keyed by `UriParts::home`.
using NamedFolders = std::map<std::string, fs::path>;

struct UriParts {
    std::string home; ///< The package or model, or the folder of a plain path as it is written.
    std::string rest; ///< The path below `home`; may be empty.
};

UriParts partsOf(std::string_view uri);

/// Finds the files that URIs name. It caches its results, so use a new one each time the files are loaded.
class ResourceFinder {
public:
    /// The search order is `folders`, `searchPaths`, the folders in the Gazebo and ROS environment variables,
    /// the folders around the file that holds the URI, and last `remembered`.
    explicit ResourceFinder(std::vector<fs::path> searchPaths, NamedFolders folders = {},
                            NamedFolders remembered = {}, std::shared_ptr<PackageIndexes> indexes = nullptr);

    /// Resolves a `model://`, `package://`, `file://` or Fuel URI, or a plain path, written in the file
    /// `referrer`. Returns nullopt when nothing is found. It never uses the network.
    std::optional<fs::path> find(std::string_view uri, const fs::path& referrer);
    /// Like `find`, but looks only in the constructor's `folders` and `remembered`.
    std::optional<fs::path> findInNamedFolders(std::string_view uri) const;

    /// The search paths given to the constructor, followed by those from the environment.
    const std::vector<fs::path>& searchPaths() const { return searchPaths_; }

private:
    std::optional<fs::path> search(std::string_view uri, const fs::path& folder);
    /// Returns the folder whose `package.xml` declares the package `name`.
    std::optional<fs::path> packageNamed(const std::string& name, const fs::path& folder);
    /// The slow fallback: finds `name` by walking the search paths and the workspace around `folder`.
    std::optional<fs::path> indexed(const std::string& name, const fs::path& folder);
    /// The folders that may be the model or package `name`, best first.
    std::vector<fs::path> candidatesFor(const std::string& name, const fs::path& folder) const;

    std::vector<fs::path> searchPaths_;
    NamedFolders folders_, remembered_;
    std::shared_ptr<PackageIndexes> indexes_;
    std::map<std::pair<std::string, std::string>, std::optional<fs::path>> answers_;
};

} // namespace rigsight
