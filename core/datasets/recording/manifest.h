#pragma once

// Reads, writes and compares a dataset's `manifest.json`.

#include "core/datasets/dataset_format.h"
#include "core/model/recording/dataset_config.h"

#include <nlohmann/json_fwd.hpp>

namespace rigsight {

class RecordingPlan;

/// One part of a distributed recording: the frames `index`, `index + count`, `index + 2 * count` and so on.
struct Shard {
    uint64_t index = 0, count = 1;

    uint64_t shareOf(uint64_t frames) const { return (frames + count - 1 - index) / count; }
};

/// A dataset's `manifest.json`: everything that determines the dataset's content, and the recording's
/// progress. Member functions throw Failure.
class Manifest {
public:
    /// Reads and hashes all the plan's inputs.
    Manifest(const RecordingPlan& plan, std::optional<Shard> shard);
    explicit Manifest(const fs::path& file);

    static fs::path fileIn(const fs::path& folder) { return folder / "manifest.json"; }

    std::optional<Shard> shard() const;
    /// Returns the number of frames in the whole dataset, even if this is a shard's manifest.
    uint64_t totalFrames() const;
    bool isComplete() const;
    DatasetMetadata facts() const;
    std::vector<const DatasetFormat*> formats() const;
    /// Returns the changes that turn any configuration into the one that this manifest records.
    std::vector<ConfigChange> settings() const;

    /// Describes a difference that would make the frames differ from those of `earlier`; empty if there is
    /// none. Shard numbers are not compared.
    std::string differenceFrom(const Manifest& earlier) const;

    /// Returns whether `earlier` predates the manifest's `encodings` or `ros` field, and its frames are
    /// incompatible with this one's because they were split, scaled, rendered or serialised differently.
    bool outdates(const Manifest& earlier) const;
    Manifest ofWholeDataset() const;
    void write(const fs::path& file, uint64_t framesDone, bool complete) const;

private:
    Manifest() = default;

    std::shared_ptr<const nlohmann::ordered_json> json_;
};

} // namespace rigsight
