#pragma once

#include "core/datasets/recording/manifest.h"

namespace rigsight {

struct RecordingState {
    uint64_t done = 0, total = 0; ///< In frames.
    std::optional<double> secondsLeft;
    bool assembling = false; ///< The frames are in, and the files that span them are being written.

    /// "12 of 100 frames, about 3 min left"
    std::string text() const;
};

/// Returns false to stop after the frame in hand.
using RecordingProgress = std::function<bool(const RecordingState&)>;

struct RecordingTarget {
    fs::path folder;
    bool resume = false;
    std::optional<Shard> shard;
};

/// A recording that is stopped still leaves a whole dataset of its frames so far, and one that is killed
/// leaves those frames; both can be resumed. Throws Failure, before writing anything if the folder will not
/// do.
RecordingState record(const RecordingPlan& plan, const RecordingTarget& target,
                      const RecordingProgress& progress, Diagnostics& problems);

/// Joins all the finished shards of one recording. Each of `folders` is a shard, or holds some. Returns the
/// number of frames. Throws Failure.
uint64_t mergeShards(const std::vector<fs::path>& folders, const fs::path& out);

/// Writes the files that span the frames.
void assembleDataset(const Manifest& manifest, const std::vector<fs::path>& spools, const fs::path& folder);

/// Once all the other files are on the disk, so that no power cut leaves a complete manifest without them.
void writeLastManifest(const Manifest& manifest, const fs::path& folder, uint64_t framesDone, bool complete);
/// Throws Failure unless it is missing, or has nothing in it but what a killed write has left.
void requireEmptyFolder(const fs::path& folder);
void removeStagedFiles(const fs::path& folder);

/// "40 s", "3 min", "2 h 5 min"
std::string durationText(double seconds);

} // namespace rigsight
