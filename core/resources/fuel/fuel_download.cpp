#include "core/resources/fuel/fuel_download.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/resources/fuel/archive.h"
#include "core/resources/resource_finder.h"
#include "core/text/edit.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace rigsight {
namespace {

/// A hidden temporary folder in the cache, so that one rename moves the finished model into place.
class WorkFolder {
public:
    explicit WorkFolder(const fs::path& cache) {
        createFolder(cache);
        std::string pattern = cache / ".rigsight-XXXXXX";
        if (!::mkdtemp(pattern.data()))
            throw Failure({}, "file-unwritable", "cannot write into " + inQuotes(cache.string()));
        path_ = pattern;
    }
    ~WorkFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

/// Rewrites a downloaded model's own `model://` URIs as Fuel URIs. Gazebo does the same, and cannot load the
/// model otherwise.
void pointAtFuel(const fs::path& file, const std::string& filesUri) try {
    SourceSet sources;
    std::vector<Splice> splices;
    for (const Element& root : parseXml(sources, sources.open(file)))
        forEachElement(root, [&](const Element& element) {
            const std::string rest = partsOf(element.value.text).rest;
            const fs::path own = file.parent_path() / rest;
            if (element.value.text.starts_with("model://") && !rest.empty() && (isFile(own) || isFolder(own)))
                splices.push_back({element.value.origins.front().span, escapeXml(filesUri + rest)});
        });
    Edit edit;
    edit.addTogether(std::move(splices));
    applyEdit(sources, edit);
    sources.save();
} catch (const Failure&) {
    return; // the fault is reported, with its line, when the model is opened
}

int statedVersion(const HttpHeaders& headers) {
    const auto stated = headers.find("x-ign-resource-version");
    const double version = stated == headers.end() ? 1 : parseNumber(stated->second).value_or(1);
    return version >= 1 && version < 1e9 ? static_cast<int>(version) : 1;
}

} // namespace

fs::path downloadToFuelCache(const FuelUri& uri, const DownloadLimits& limits,
                             const DownloadProgress& progress) {
    const WorkFolder work(downloadCache());
    const fs::path archive = work.path() / "model.zip";
    const HttpHeaders headers =
        httpGet(fmt::format("{0}://{1}/1.0/{2}/{3}/{4}/{5}/{4}.zip?link=true", uri.scheme, uri.host,
                            percentEncoded(uri.owner), uri.kind, percentEncoded(uri.name),
                            uri.version == 0 ? "tip" : std::to_string(uri.version)),
                archive, limits, progress);
    // The response is either the archive or a link to it in plain text.
    constexpr size_t maxLinkBytes = 16384;
    if (fs::file_size(archive) <= maxLinkBytes)
        if (const std::string link(trim(readFile(archive))); link.starts_with("http"))
            httpGet(link, archive, limits, progress);

    const int version = uri.version == 0 ? statedVersion(headers) : uri.version;
    const fs::path unpacked = work.path() / "model";
    unpackZip(archive, unpacked, limits);
    std::error_code error;
    std::vector<fs::path> files(fs::directory_iterator(unpacked, error), {});
    if (std::ranges::none_of(files, [](const fs::path& file) {
            return file.extension() == ".sdf" || file.extension() == ".config" ||
                   file.extension() == ".world";
        }))
        throw Failure({}, "fetch-failed", "its archive holds no model");
    for (const fs::path& file : files)
        if (file.extension() == ".sdf")
            pointAtFuel(file, fmt::format("{}/{}/files/", uri.modelUri(), version));

    fs::path folder = cacheFolderOf(uri, version);
    createFolder(folder.parent_path());
    fs::rename(unpacked, folder, error);
    if (error && !isFolder(folder)) // if the folder exists, that version is already cached and is kept
        throw Failure({}, "file-unwritable",
                      fmt::format("cannot create {}: {}", inQuotes(folder.string()), error.message()));
    return folder;
}

} // namespace rigsight
