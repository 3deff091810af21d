#pragma once

#include "core/datasets/dataset_format.h"
#include "core/model/dataset_config.h"

#include <nlohmann/json_fwd.hpp>

namespace rigsight {

class RecordingPlan;

/// The frames `index`, `index + count` and so on.
struct Shard {
    uint64_t index = 0, count = 1;

    uint64_t shareOf(uint64_t frames) const { return (frames + count - 1 - index) / count; }
};

/// A dataset's `manifest.json`: all that decided its bytes, and how far it has come. It throws Failure.
class Manifest {
public:
    /// Reads and hashes all the plan's inputs.
    Manifest(const RecordingPlan& plan, std::optional<Shard> shard);
    explicit Manifest(const fs::path& file);

    static fs::path fileIn(const fs::path& folder) { return folder / "manifest.json"; }

    std::optional<Shard> shard() const;
    /// Of the whole dataset, also for a shard.
    uint64_t totalFrames() const;
    bool isComplete() const;
    DatasetFacts facts() const;
    std::vector<const DatasetFormat*> formats() const;
    /// They turn any configuration into this one's.
    std::vector<ConfigChange> settings() const;

    /// What would make its frames differ from those of `earlier`; empty for nothing. Shards are not compared.
    std::string differenceFrom(const Manifest& earlier) const;

    /// Whether `earlier` is from before manifests had `encodings`, and its frames would not go with this
    /// one's: they were split, scaled or
    /// rendered otherwise.
    bool outdates(const Manifest& earlier) const;
    Manifest ofWholeDataset() const;
    void write(const fs::path& file, uint64_t framesDone, bool complete) const;

private:
    Manifest() = default;

    std::shared_ptr<const nlohmann::ordered_json> json_;
};

} // namespace rigsight
