#include "core/document/missing_folders.h"

#include "core/resources/fuel/fuel_cache.h"
#include "core/resources/resource_finder.h"

#include <algorithm>

namespace rigsight {

std::vector<MissingFolder> missingFolders(const std::vector<Reference>& references) {
    std::vector<MissingFolder> missing;
    for (const Reference& reference : references) {
        const auto [home, rest] = partsOf(reference.uri);
        // Gazebo Classic's own material script is built in.
        if (!reference.file.empty() || home.empty() || FuelUri::parse(reference.uri) ||
            rest.ends_with("gazebo.material") || home == "__default__")
            continue;
        auto folder = std::ranges::find(missing, home, &MissingFolder::name);
        if (folder == missing.end())
            folder = missing.insert(
                folder,
                {home, {}, reference.uri.starts_with("package://") || reference.uri.starts_with("model://")});
        if (!rest.empty() && std::ranges::count(folder->files, rest) == 0)
            folder->files.push_back(rest);
    }
    return missing;
}

std::optional<fs::path> recogniseFolder(const MissingFolder& missing, const fs::path& picked) {
    std::vector<fs::path> candidates;
    if (const auto inside = ResourceFinder({picked}).find("package://" + missing.name, picked / "file"))
        candidates.push_back(*inside);
    for (fs::path around = canonicalPath(picked); around.has_relative_path(); around = around.parent_path())
        candidates.push_back(around);
    for (const fs::path& folder : candidates) {
        const auto holds = [&](const std::string& file) {
            return isFile(folder / file) || isFolder(folder / file);
        };
        if (missing.files.empty() ? holds("model.config") || holds("model.sdf") || holds("package.xml")
                                  : std::ranges::any_of(missing.files, holds))
            return folder;
    }
    return std::nullopt;
}

} // namespace rigsight
