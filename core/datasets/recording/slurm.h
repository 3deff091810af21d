#pragma once

// Submits a recording to a Slurm cluster as an array of shards.

#include "core/model/recording/dataset_config.h"

namespace rigsight {

class RecordingPlan;

constexpr uint64_t maxShards = 1000;

struct SlurmRequest {
    fs::path folder;
    uint64_t shards;
    bool resume = false;               ///< Submit only the unfinished shards, and the merge.
    std::vector<ConfigChange> changes; ///< The configuration changes with which the plan was made.
    std::vector<std::string> options;  ///< Extra arguments for `sbatch`.
    uint64_t threads = 0;              ///< The `--threads` of each task; 0 for the default.
};

/// Returns the path of the manifest that describes the submitted recording.
fs::path slurmPlanOf(const fs::path& folder);

/// Submits a job array and a merge job that depends on it, and returns a message for the user. The plan's
/// document must be saved. Throws Failure.
std::string submitToSlurm(const RecordingPlan& plan, const SlurmRequest& request);

} // namespace rigsight
