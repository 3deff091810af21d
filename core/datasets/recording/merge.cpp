// Merges the shards of a distributed recording into one dataset.

#include "core/base/files/file_streams.h"
#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/recording/recorder.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::vector<fs::path> shardFoldersIn(const std::vector<fs::path>& given) {
    std::vector<fs::path> folders;
    for (const fs::path& folder : given) {
        if (isFile(folder) && given.size() > 1) // `shards/*` also matches the log files
            continue;
        std::vector<fs::path> found =
            isFile(Manifest::fileIn(folder)) ? std::vector{folder} : entriesOf(folder);
        std::erase_if(found, [&](const fs::path& entry) {
            return !isFile(Manifest::fileIn(entry)) ||
                   (entry != folder && !Manifest(Manifest::fileIn(entry)).shard());
        });
        if (found.empty())
            throw Failure({folder.string()}, "shard-missing",
                          isFolder(folder) ? "the folder holds no shard of a recording"
                                           : "there is no such folder");
        folders.insert(folders.end(), found.begin(), found.end());
    }
    if (folders.empty())
        throw Failure({}, "shard-missing", "none of the given paths is a folder; name the shards' folders");
    return folders;
}

/// Checks that the shards are all present, finished and from one recording. Returns them in index order.
std::vector<fs::path> checkedShards(const std::vector<fs::path>& folders, const Manifest& first) {
    std::map<uint64_t, fs::path> byIndex;
    for (const fs::path& folder : folders) {
        const auto refuse = [&](const std::string& code, const std::string& reason) {
            throw Failure({folder.string()}, code, reason);
        };
        const Manifest manifest(Manifest::fileIn(folder));
        if (!manifest.shard())
            refuse("shard-mismatch", "this is a whole recording, not a shard");
        const auto [index, count] = *manifest.shard();
        const std::string difference =
            count == first.shard()->count
                ? manifest.differenceFrom(first)
                : fmt::format("it is one of {} shards, not of {}", count, first.shard()->count);
        if (!difference.empty())
            refuse("shard-mismatch", fmt::format("this is not of the same recording as {}: {}",
                                                 inQuotes(folders.front().string()), difference));
        if (manifest.outdates(first) || first.outdates(manifest))
            refuse("shard-mismatch",
                   fmt::format(
                       "this and {} are from releases that write frames differently; resume the older one",
                       inQuotes(folders.front().string())));
        if (!manifest.isComplete())
            refuse("shard-unfinished",
                   fmt::format("shard {}/{} is not finished, and can be resumed", index, count));
        if (!byIndex.emplace(index, folder).second)
            refuse("shard-mismatch", fmt::format("shard {}/{} is given twice", index, count));
    }
    std::vector<fs::path> ordered;
    std::vector<std::string> missing;
    for (uint64_t index = 0; index < first.shard()->count && missing.size() < 100; ++index) {
        if (byIndex.contains(index))
            ordered.push_back(byIndex[index]);
        else
            missing.push_back(std::to_string(index));
    }
    if (!missing.empty())
        throw Failure(
            {}, "shard-missing",
            fmt::format("of the {} shards, these are missing: {}", first.shard()->count, listed(missing)));
    return ordered;
}

void checkFilesOf(const fs::path& folder, uint64_t expected) {
    uint64_t frames = 0;
    for (SpoolReader spool(spoolFileIn(folder)); spool.next(); ++frames) {
        throwIfCancelled();
        for (const FrameReceipt::File& file : spool.receipt().files)
            if (std::error_code ignored; fs::file_size(folder / file.path, ignored) != file.size)
                throw Failure({(folder / file.path).string()}, "dataset-damaged",
                              "this file is missing or has changed; resume its shard, then merge again");
    }
    if (frames != expected)
        throw Failure({spoolFileIn(folder).string()}, "dataset-damaged",
                      fmt::format("this shard has {} of {}; resume it, then merge again", frames,
                                  counted(expected, "frame")));
}

void takeFilesOf(const fs::path& shard, const fs::path& out) {
    std::set<fs::path> folders;
    for (SpoolReader spool(spoolFileIn(shard)); spool.next();) {
        countSteps(1, 0);
        const std::vector<FrameReceipt::File>& files = spool.receipt().files;
        for (const FrameReceipt::File& file : files) {
            if (const auto [folder, isNew] = folders.insert((out / file.path).parent_path()); isNew)
                createFolder(*folder);
            linkFile(file.sameAs < 0 ? shard / file.path : out / files[file.sameAs].path, out / file.path);
        }
    }
}

} // namespace

uint64_t mergeShards(const std::vector<fs::path>& folders, const fs::path& out) {
    const std::vector<fs::path> found = shardFoldersIn(folders);
    const Manifest first(Manifest::fileIn(found.front()));
    const std::vector<fs::path> shards = checkedShards(found, first);
    const Manifest whole = first.ofWholeDataset();
    // An interrupted merge may be repeated in the same folder.
    const auto earlier = isFile(Manifest::fileIn(out)) && !isFile(spoolFileIn(out))
                             ? std::optional(Manifest(Manifest::fileIn(out)))
                             : std::nullopt;
    if (!earlier || earlier->isComplete() || !whole.differenceFrom(*earlier).empty())
        requireEmptyFolder(out);
    std::vector<fs::path> spools;
    for (const fs::path& shard : shards) {
        checkFilesOf(shard, Shard{spools.size(), shards.size()}.shareOf(whole.totalFrames()));
        spools.push_back(spoolFileIn(shard));
    }

    createFolder(out);
    const FolderLock lock(out);
    removeStagedFiles(out);
    whole.write(Manifest::fileIn(out), 0, false);
    countSteps(0, whole.totalFrames());
    for (const fs::path& shard : shards)
        takeFilesOf(shard, out);
    assembleDataset(whole, spools, out);
    writeLastManifest(whole, out, whole.totalFrames(), true);
    return whole.totalFrames();
}

} // namespace rigsight
