#pragma once

#include "core/resources/package_index.h"

#include <map>
#include <memory>
#include <optional>

namespace rigsight {

/// Folders that the user has pointed out, by `UriParts::home`.
using NamedFolders = std::map<std::string, fs::path>;

struct UriParts {
    std::string home; ///< The package or model, or the folder of a plain path as it is written.
    std::string rest; ///< The path below that; may be empty.
};

UriParts partsOf(std::string_view uri);

/// Finds the files that URIs name. It remembers its answers, so keep one for one reading.
class ResourceFinder {
public:
    /// Looks in `folders` first, then in `searchPaths`, the folders of the Gazebo and ROS environment
    /// variables,
    /// around the file that holds the URI, and last in `remembered`.
    explicit ResourceFinder(std::vector<fs::path> searchPaths, NamedFolders folders = {},
                            NamedFolders remembered = {}, std::shared_ptr<PackageIndexes> indexes = nullptr);

    /// The file or folder for a `model://`, `package://`, `file://` or Fuel URI, or a plain path.
    /// It never uses the network.
    std::optional<fs::path> find(std::string_view uri, const fs::path& referrer);
    /// The same, in the named folders alone.
    std::optional<fs::path> pointedOut(std::string_view uri) const;

    /// Those that were given, then those of the environment.
    const std::vector<fs::path>& searchPaths() const { return searchPaths_; }

private:
    std::optional<fs::path> search(std::string_view uri, const fs::path& folder);
    /// The folder whose `package.xml` gives it that name.
    std::optional<fs::path> packageNamed(const std::string& name, const fs::path& folder);
    /// The slow way: by walking the search paths and the workspace around `folder`.
    std::optional<fs::path> indexed(const std::string& name, const fs::path& folder);
    /// The folders that may be the model or package `name`, best first.
    std::vector<fs::path> candidatesFor(const std::string& name, const fs::path& folder) const;

    std::vector<fs::path> searchPaths_;
    NamedFolders folders_, remembered_;
    std::shared_ptr<PackageIndexes> indexes_;
    std::map<std::pair<std::string, std::string>, std::optional<fs::path>> answers_;
};

} // namespace rigsight
