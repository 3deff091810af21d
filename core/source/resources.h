#pragma once

#include "core/source/package_index.h"

#include <map>
#include <optional>

namespace rigsight {

/// Finds the files that URIs name. It remembers its answers, so keep one for one reading.
class ResourceFinder {
public:
    /// Looks in `searchPaths` first, then in the folders of the Gazebo and ROS environment variables,
    /// then around the file that holds the URI.
    explicit ResourceFinder(std::vector<fs::path> searchPaths);

    /// The file or folder for a `model://`, `package://` or `file://` URI, or a plain path.
    std::optional<fs::path> find(std::string_view uri, const fs::path& referrer);

private:
    std::optional<fs::path> search(std::string_view uri, const fs::path& folder);
    /// The slow way: by walking the search paths and the workspace around `folder`.
    std::optional<fs::path> indexed(const std::string& name, const fs::path& folder);
    /// The folders that may be the model or package `name`, best first.
    std::vector<fs::path> candidatesFor(const std::string& name, const fs::path& folder) const;

    std::vector<fs::path> searchPaths_;
    std::map<fs::path, PackageIndex> indexes_; ///< By root.
    std::map<std::pair<std::string, std::string>, std::optional<fs::path>> answers_;
};

} // namespace rigsight
