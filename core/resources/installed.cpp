#include "core/resources/installed.h"

#include "core/base/text.h"
#include "core/resources/fuel/fuel_cache.h"

#include <algorithm>
#include <cstdlib>

namespace rigsight {

bool isInstalled(const fs::path& file) {
    std::vector<fs::path> roots = fuelCaches();
    roots.insert(roots.end(), {"/opt/ros", "/usr/share", "/usr/lib", "/usr/local/share"});
    // Rigsight's own data folder, wherever it is installed. In a build folder it holds only symbolic links,
    // so the sources stay editable.
    roots.push_back(canonicalPath("/proc/self/exe").parent_path().parent_path() / "share/rigsight");
    for (const char* variable : {"AMENT_PREFIX_PATH", "CMAKE_PREFIX_PATH", "CONDA_PREFIX"})
        if (const char* list = std::getenv(variable))
            for (const std::string_view prefix : split(list, ':'))
                if (!prefix.empty())
                    roots.push_back(fs::path(prefix) / "share");
    std::ranges::transform(roots, roots.begin(), canonicalPath);

    // Links are followed, so a package built with --symlink-install is edited in its source.
    for (fs::path around = canonicalPath(file).parent_path(); around.has_relative_path();
         around = around.parent_path()) {
        const fs::path above = around.parent_path().filename();
        if (std::ranges::count(roots, around) > 0 || isFolder(around / "ament_index") ||
            (around.filename() == "fuel" && (above == ".gz" || above == ".ignition")))
            return true;
    }
    return false;
}

} // namespace rigsight
