#include "core/resources/package_index.h"

#include "core/text/source_set.h"
#include "core/text/xml/xml_parser.h"

#include <algorithm>

namespace rigsight {
namespace {

constexpr int maxIndexDepth = 5;
/// Bounds the walk: a search path may be a whole home folder, and a missing package must still be reported
/// quickly.
constexpr size_t maxIndexEntries = 20'000;

} // namespace

std::string nameInManifest(const fs::path& manifest) {
    try {
        SourceSet sources;
        return parseXml(sources, sources.open(manifest)).front().childText("name");
    } catch (const Failure&) {
        return manifest.parent_path().filename();
    }
}

void indexPackages(const fs::path& root, PackageIndex& index) {
    std::vector<fs::path> level{root};
    size_t entries = 0;
    for (int depth = 0; depth <= maxIndexDepth; ++depth) {
        std::vector<fs::path> below;
        for (const fs::path& folder : level) {
            if (isFile(folder / "package.xml"))
                index.emplace(nameInManifest(folder / "package.xml"), folder);
            if (isFile(folder / "model.config")) {
                index.emplace(folder.filename(), folder);
                continue;
            }
            std::error_code error;
            for (fs::directory_iterator entry(folder, error), end;
                 entry != end && ++entries < maxIndexEntries; entry.increment(error))
                if (!entry->path().filename().string().starts_with('.') && entry->is_directory(error) &&
                    !isFile(entry->path() / "COLCON_IGNORE"))
                    below.push_back(entry->path());
        }
        std::ranges::sort(below);
        level = std::move(below);
    }
}

fs::path workspaceAround(const fs::path& folder) {
    fs::path workspace;
    for (fs::path around = canonicalPath(folder / "."); around.has_relative_path();
         around = around.parent_path()) {
        if (!workspace.empty() && around.filename() == "src")
            return around;
        if (workspace.empty() && isFile(around / "package.xml"))
            workspace = around.parent_path();
    }
    return workspace;
}

} // namespace rigsight
