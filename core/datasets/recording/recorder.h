#pragma once

// Records, resumes and merges datasets.

#include "core/datasets/recording/manifest.h"

namespace rigsight {

struct RecordingState {
    uint64_t done = 0, total = 0; ///< The numbers of frames written and requested.
    std::optional<double> secondsLeft;
    /// True once the frames are written, while the dataset-wide files are being assembled.
    bool assembling = false;

    /// Returns a summary such as "12 of 100 frames, about 3 min left".
    std::string text() const;
};

/// A progress callback. It returns false to stop after the current frame.
using RecordingProgress = std::function<bool(const RecordingState&)>;

struct RecordingTarget {
    fs::path folder;
    bool resume = false;
    std::optional<Shard> shard;
};

/// Records a dataset. Stopping leaves a valid dataset of the frames so far, and killing the process leaves
/// those frames' files; both can be resumed. Throws Failure, and does so before writing anything if the
/// folder is unsuitable.
RecordingState record(const RecordingPlan& plan, const RecordingTarget& target,
                      const RecordingProgress& progress, Diagnostics& problems);

/// Merges all shards of one recording, which must be finished. Each of `folders` is a shard or contains
/// shards. Returns the number of frames. Throws Failure.
uint64_t mergeShards(const std::vector<fs::path>& folders, const fs::path& out);

/// Writes each format's dataset-wide files from the spools.
void assembleDataset(const Manifest& manifest, const std::vector<fs::path>& spools, const fs::path& folder);

/// Syncs all other files to disk and then writes the manifest, so that a power cut cannot leave a complete
/// manifest without its files.
void writeLastManifest(const Manifest& manifest, const fs::path& folder, uint64_t framesDone, bool complete);
/// Throws Failure unless the folder is missing, empty, or holds only the staging files of an interrupted
/// write.
void requireEmptyFolder(const fs::path& folder);
void removeStagedFiles(const fs::path& folder);

/// Formats a duration, such as "40 s", "3 min" or "2 h 5 min".
std::string durationText(double seconds);

} // namespace rigsight
