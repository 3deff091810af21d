#include "core/resources/fuel/archive.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <fstream>
#include <memory>

namespace rigsight {
namespace {

[[noreturn]] void failToUnpack(const std::string& cause) {
    throw Failure({}, "fetch-failed", cause);
}

/// Extracts one entry. Adds the bytes actually extracted to `total`, because an archive can misstate its
/// sizes.
void unpackEntry(zip_t* zip, zip_uint64_t index, const fs::path& file, size_t& total, size_t limit) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen_index(zip, index, 0), zip_fclose);
    createFolder(file.parent_path());
    std::ofstream out(file, std::ios::binary);
    std::vector<char> buffer(size_t{1} << 16U);
    zip_int64_t count = -1;
    while (entry && (count = zip_fread(entry.get(), buffer.data(), buffer.size())) > 0) {
        total += static_cast<size_t>(count);
        if (total > limit)
            throw Failure({}, "limit-exceeded",
                          fmt::format("it unpacks to more than the limit of {} MiB", limit >> 20U));
        out.write(buffer.data(), count);
    }
    if (count < 0)
        failToUnpack("its archive is damaged at " + inQuotes(file.filename().string()));
    if (!out.flush())
        failToUnpack("cannot write " + inQuotes(file.string()));
}

} // namespace

void unpackZip(const fs::path& archive, const fs::path& folder, const DownloadLimits& limits) {
    const std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open(archive.c_str(), ZIP_RDONLY, nullptr),
                                                       zip_discard);
    const zip_int64_t entries = zip ? zip_get_num_entries(zip.get(), 0) : 0;
    if (entries <= 0)
        failToUnpack("the server's answer is not a zip archive with files in it");
    if (std::cmp_greater(entries, limits.maxEntries))
        throw Failure({}, "limit-exceeded",
                      fmt::format("it has more than the limit of {} files", limits.maxEntries));
    size_t total = 0;
    for (zip_int64_t i = 0; i < entries; ++i) {
        const char* written = zip_get_name(zip.get(), i, 0);
        const std::string name = replaceAll(written ? written : "", "\\", "/");
        // Fuel's own archives start each name with a slash, which stands for the model's folder.
        const fs::path path = fs::path(name).relative_path();
        if (std::ranges::count(path, fs::path("..")) > 0)
            failToUnpack(
                fmt::format("its archive has the entry {}, which leads outside its folder", inQuotes(name)));
        if (path.has_filename())
            unpackEntry(zip.get(), i, folder / path, total, limits.maxUnpackedBytes);
    }
}

} // namespace rigsight
