#include "core/datasets/recording/recorder.h"

#include "core/base/text.h"
#include "core/datasets/recording/plan.h"

#include <fmt/core.h>

#include <chrono>

namespace rigsight {
namespace {

using Steady = std::chrono::steady_clock;

double secondsSince(Steady::time_point start) {
    return std::chrono::duration<double>(Steady::now() - start).count();
}

std::string shardText(const std::optional<Shard>& shard) {
    return shard ? fmt::format("shard {}/{}", shard->index, shard->count) : "a whole recording";
}

/// Throws Failure if the recording in `folder` cannot be resumed. Returns whether it is already complete.
bool checkResumable(const Manifest& now, const fs::path& folder) {
    const Manifest earlier(Manifest::fileIn(folder));
    std::string difference = now.differenceFrom(earlier);
    if (shardText(now.shard()) != shardText(earlier.shard()))
        difference = fmt::format("it holds {}, not {}", shardText(earlier.shard()), shardText(now.shard()));
    if (!difference.empty())
        throw Failure({folder.string()}, "inputs-changed", "this recording cannot be resumed: " + difference);
    return earlier.isComplete();
}

/// Deletes the recorded frames. The manifest stays, so the folder is still recognised as a recording.
void discardFrames(const fs::path& folder) {
    std::error_code ignored;
    if (isFile(spoolFileIn(folder)))
        for (SpoolReader spool(spoolFileIn(folder)); spool.next();)
            for (const FrameReceipt::File& file : spool.receipt().files)
                fs::remove(folder / file.path, ignored);
    fs::remove(spoolFileIn(folder), ignored);
}

/// Returns the number of leading frames whose files are intact, and the spool offset after their receipts. A
/// power cut or the user may have removed files that were written.
std::pair<uint64_t, uint64_t> intactFramesIn(const fs::path& folder) {
    std::pair<uint64_t, uint64_t> intact{0, 0};
    if (!isFile(spoolFileIn(folder)))
        return intact;
    const auto isThere = [&](const FrameReceipt::File& file) {
        std::error_code ignored;
        return fs::file_size(folder / file.path, ignored) == file.size;
    };
    for (SpoolReader spool(spoolFileIn(folder));
         spool.next() && spool.partsAreIntact() && std::ranges::all_of(spool.receipt().files, isThere);)
        intact = {intact.first + 1, spool.end()};
    return intact;
}

void recordFrames(const RecordingPlan& plan, const RecordingTarget& target, const Manifest& manifest,
                  FileWriter& spool, RecordingState& state, const RecordingProgress& progress,
                  Diagnostics& problems) {
    const Shard shard = target.shard.value_or(Shard());
    const uint64_t first = state.done;
    auto start = Steady::now();
    auto noted = start;
    ClassNames unseen = plan.setup().facts.classes;
    const auto noteClasses = [&](const Instant& instant) {
        instant.forEachTrainingImage([&](const SensorSample&, const AnnotatedImage& annotated) {
            for (const Annotation& object : annotated.objects)
                unseen.erase(object.box.id.label);
        });
    };
    RecordingPlan::PrefetchedFrame ahead;
    while (progress(state) && state.done < state.total) {
        const uint64_t frame = shard.index + state.done * shard.count;
        FrameFiles files(plan.setup().jpegQuality);
        if (frame == 0)
            plan.begin(files);
        ahead.next = state.done + 1 < state.total ? std::optional(frame + shard.count) : std::nullopt;
        plan.writeFrame(frame, files, target.folder, problems, noteClasses, &ahead);
        addToSpool(spool, files.receipt());
        // The first frame also builds the acceleration structures, so it is excluded from the time estimate.
        if (++state.done == first + 1)
            start = Steady::now();
        else
            state.secondsLeft = secondsSince(start) * static_cast<double>(state.total - state.done) /
                                static_cast<double>(state.done - first - 1);
        if (secondsSince(noted) > 0.5) {
            manifest.write(Manifest::fileIn(target.folder), state.done, false);
            noted = Steady::now();
        }
    }
    // With fewer than five frames per class, a class may be absent by chance, so there is no warning.
    if (!unseen.empty() && plan.datasetConfig().has("randomise/scatter") &&
        state.done - first >= 5 * plan.setup().facts.classes.size()) {
        std::vector<std::string> names(unseen.size());
        std::ranges::transform(unseen, names.begin(), [](const auto& entry) { return entry.second; });
        problems.warning({}, "class-unseen",
                         "no image has any of " + listed(names) +
                             "; they may be too large, too small or out of view");
    }
}

} // namespace

std::string durationText(double seconds) {
    const long minutes = std::lround(seconds / 60);
    if (seconds < 100)
        return fmt::format("{:.0f} s", std::ceil(seconds));
    return minutes < 100 ? fmt::format("{} min", minutes)
                         : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string RecordingState::text() const {
    const std::string count = fmt::format("{} of {}", done, counted(total, "frame"));
    if (assembling)
        return count + ", putting the files together";
    return secondsLeft && done < total ? fmt::format("{}, about {} left", count, durationText(*secondsLeft))
                                       : count;
}

void requireEmptyFolder(const fs::path& folder) {
    std::error_code error;
    if (fs::exists(folder, error) && !isFolder(folder))
        throw Failure({folder.string()}, "file-unwritable", "this is a file, not a folder");
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
        if (!isStagedFile(entry.path()))
            throw Failure(
                {folder.string()}, "folder-not-empty",
                isFile(spoolFileIn(folder))
                    ? "the folder is not empty; record into a new one, or resume the recording that it holds"
                    : "the folder is not empty; record into a new one");
}

void removeStagedFiles(const fs::path& folder) {
    std::vector<fs::path> staged;
    std::error_code ignored;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied, ignored))
        if (isStagedFile(entry.path()))
            staged.push_back(entry.path());
    for (const fs::path& file : staged)
        fs::remove(file, ignored);
}

void assembleDataset(const Manifest& manifest, const std::vector<fs::path>& spools, const fs::path& folder) {
    for (const DatasetFormat* format : manifest.formats())
        format->finish(manifest.facts(), {spools, format->name}, folder / format->name);
}

void writeLastManifest(const Manifest& manifest, const fs::path& folder, uint64_t framesDone, bool complete) {
    syncFileSystemOf(folder);
    manifest.write(Manifest::fileIn(folder), framesDone, complete);
    syncFile(Manifest::fileIn(folder));
    syncFile(folder);
}

RecordingState record(const RecordingPlan& plan, const RecordingTarget& target,
                      const RecordingProgress& progress, Diagnostics& problems) {
    const fs::path& folder = target.folder;
    const auto resumes = [&] { return target.resume && isFile(Manifest::fileIn(folder)); };
    if (!resumes())
        requireEmptyFolder(folder);
    const Manifest manifest(plan, target.shard);
    createFolder(folder);
    const FolderLock lock(folder);
    RecordingState state{.total = target.shard.value_or(Shard()).shareOf(plan.frames())};
    std::error_code ignored;
    if (!resumes()) { // checked again, now that the folder is locked
        requireEmptyFolder(folder);

    } else if (checkResumable(manifest, folder) && !target.shard) {
        fs::remove(spoolFileIn(folder), ignored);
        problems.note({folder.string()}, "recording-complete",
                      "this recording was finished already, and is left as it is");
        return {state.total, state.total};
    } else if (manifest.outdates(Manifest(Manifest::fileIn(folder)))) {
        discardFrames(folder);
        problems.note({folder.string()}, "recording-restarted",
                      "an earlier release began this recording and wrote its frames differently, so they are "
                      "recorded again");
    }
    removeStagedFiles(folder);
    const auto [intact, spoolEnd] = intactFramesIn(folder);
    state.done = intact;
    manifest.write(Manifest::fileIn(folder), state.done, false);
    try {
        FileWriter spool(spoolFileIn(folder), spoolFileIn(folder), spoolEnd);
        recordFrames(plan, target, manifest, spool, state, progress, problems);
        state.assembling = true;
        progress(state);
        assembleDataset(manifest, {spoolFileIn(folder)}, folder);
        writeLastManifest(manifest, folder, state.done, state.done == state.total);
    } catch (const Failure& failure) {
        throw Failure(failure.diagnostic().where, failure.diagnostic().code,
                      fmt::format("{}; the recording has {}, and can be resumed",
                                  failure.diagnostic().message, counted(state.done, "finished frame")));
    }
    if (state.done == state.total && !target.shard)
        fs::remove(spoolFileIn(folder), ignored);
    return {state.done, state.total};
}

} // namespace rigsight
