#include "core/resources/resource_finder.h"

#include "core/base/text.h"
#include "core/resources/fuel/fuel_cache.h"

#include <array>
#include <cstdlib>

namespace rigsight {
namespace {

struct PathVariable {
    const char* name;
    const char* below = ""; ///< Where the packages are, under each folder listed.
};

constexpr std::array<PathVariable, 7> pathVariables{{
    {"GZ_SIM_RESOURCE_PATH"},
    {"IGN_GAZEBO_RESOURCE_PATH"},
    {"GAZEBO_MODEL_PATH"},
    {"GAZEBO_RESOURCE_PATH"},
    {"SDF_PATH"},
    {"ROS_PACKAGE_PATH"},
    {"AMENT_PREFIX_PATH", "share"},
}};

bool present(const fs::path& path) {
    return isFile(path) || isFolder(path);
}

std::optional<fs::path> findInNamed(const NamedFolders& folders, std::string_view uri) {
    const auto [home, below] = partsOf(uri);
    if (const auto named = folders.find(home); named != folders.end())
        if (fs::path path = below.empty() ? named->second : named->second / below; present(path))
            return path;
    return std::nullopt;
}

/// The folder of a model is often not named after it: Fuel's cache ends in a version, and a download in
/// `-main`. Its `model.config` still has the name.
bool isModelNamed(const fs::path& folder, const std::string& name) {
    const auto plain = [](std::string_view text) {
        return toLower(replaceAll(percentDecoded(text), " ", "_"));
    };
    return isFile(folder / "model.config") &&
           (plain(folder.parent_path().filename().string()) == plain(name) ||
            plain(nameInManifest(folder / "model.config")) == plain(name));
}

} // namespace

UriParts partsOf(std::string_view uri) {
    uri = trim(uri);
    if (const auto fuel = FuelUri::parse(uri))
        return {fuel->name, fuel->file};
    const bool named = uri.starts_with("model://") || uri.starts_with("package://");
    if (const size_t mark = uri.find("://"); mark != std::string_view::npos)
        uri.remove_prefix(mark + 3);
    const size_t slash = named ? uri.find('/') : uri.rfind('/');
    if (slash != std::string_view::npos)
        return {std::string(uri.substr(0, slash)), std::string(uri.substr(slash + 1))};
    return named || !fs::path(uri).has_extension() ? UriParts{std::string(uri)}
                                                   : UriParts{".", std::string(uri)};
}

ResourceFinder::ResourceFinder(std::vector<fs::path> searchPaths, NamedFolders folders,
                               NamedFolders remembered, std::shared_ptr<PackageIndexes> indexes)
    : searchPaths_(std::move(searchPaths)),
      folders_(std::move(folders)),
      remembered_(std::move(remembered)),
      indexes_(indexes ? std::move(indexes) : std::make_shared<PackageIndexes>()) {
    for (const auto& [name, below] : pathVariables)
        if (const char* list = std::getenv(name))
            for (const std::string_view folder : split(list, ':'))
                if (!folder.empty())
                    searchPaths_.push_back(fs::path(folder) / below);
    if (const char* home = std::getenv("HOME"); home && isFolder(fs::path(home) / ".gazebo/models"))
        searchPaths_.push_back(fs::path(home) / ".gazebo/models");
}

std::optional<fs::path> ResourceFinder::find(std::string_view uri, const fs::path& referrer) {
    const fs::path folder = referrer.parent_path();
    const auto [answer, isNew] = answers_.try_emplace({std::string(uri), folder.string()});
    std::optional<fs::path>& found = answer->second;
    if (!isNew)
        return found;
    found = findInNamed(folders_, uri);
    if (!found)
        found = search(trim(uri), folder);
    if (!found && uri.find('%') != std::string_view::npos)
        found = search(percentDecoded(trim(uri)), folder);
    if (!found)
        found = findInNamed(remembered_, uri);
    return found;
}

std::optional<fs::path> ResourceFinder::findInNamedFolders(std::string_view uri) const {
    const auto given = findInNamed(folders_, uri);
    return given ? given : findInNamed(remembered_, uri);
}

std::optional<fs::path> ResourceFinder::packageNamed(const std::string& name, const fs::path& folder) {
    for (fs::path& candidate : candidatesFor(name, folder))
        if (isFile(candidate / "package.xml") && nameInManifest(candidate / "package.xml") == name)
            return std::move(candidate);
    const auto found = indexed(name, folder);
    return found && isFile(*found / "package.xml") ? found : std::nullopt;
}

std::vector<fs::path> ResourceFinder::candidatesFor(const std::string& name, const fs::path& folder) const {
    std::vector<fs::path> candidates;
    for (const fs::path& root : searchPaths_) {
        candidates.push_back(root / name);
        if (canonicalPath(root).filename() == name)
            candidates.push_back(root);
    }
    for (fs::path around = canonicalPath(folder / "."); around.has_relative_path();
         around = around.parent_path()) {
        candidates.push_back(around / name);
        candidates.push_back(around / "models" / name);
        if (around.filename() != name && isModelNamed(around, name))
            candidates.push_back(around);
    }
    return candidates;
}

std::optional<fs::path> ResourceFinder::search(std::string_view uri, const fs::path& folder) {

    if (const auto fuel = FuelUri::parse(uri))
        return findInFuelCache(*fuel);
    const size_t mark = uri.find("://");
    const std::string_view scheme = mark == std::string_view::npos ? "file" : uri.substr(0, mark);
    const std::string_view rest = mark == std::string_view::npos ? uri : uri.substr(mark + 3);
    if (rest.empty() || (scheme != "file" && scheme != "model" && scheme != "package"))
        return std::nullopt;
    if (scheme == "file" && present(folder / rest))
        return folder / rest;
    if (rest.starts_with('/'))
        return std::nullopt;
    const size_t slash = std::min(rest.find('/'), rest.size());
    // A package's Python module and its repository often have the package's name too. With no path below the
    // package to tell them apart, look for its `package.xml`.
    if (scheme == "package" && slash == rest.size())
        if (auto package = packageNamed(std::string(rest), folder))
            return package;
    for (const fs::path& root : candidatesFor(std::string(rest.substr(0, slash)), folder))
        if (fs::path path = root.string().append(rest.substr(slash)); present(path))
            return path;
    if (const auto root =
            scheme == "file" ? std::nullopt : indexed(std::string(rest.substr(0, slash)), folder))
        if (fs::path path = root->string().append(rest.substr(slash)); present(path))
            return path;
    return std::nullopt;
}

std::optional<fs::path> ResourceFinder::indexed(const std::string& name, const fs::path& folder) {
    std::vector<fs::path> roots = searchPaths_;
    if (fs::path workspace = workspaceAround(folder); !workspace.empty())
        roots.push_back(std::move(workspace));
    for (const fs::path& root : roots) {
        const auto [index, isNew] = indexes_->try_emplace(root);
        if (isNew)
            indexPackages(root, index->second);
        if (const auto found = index->second.find(name); found != index->second.end())
            return found->second;
    }
    return std::nullopt;
}

} // namespace rigsight
