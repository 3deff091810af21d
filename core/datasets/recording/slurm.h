#pragma once

#include "core/model/dataset_config.h"

namespace rigsight {

class RecordingPlan;

constexpr uint64_t maxShards = 1000;

struct SlurmRequest {
    fs::path folder;
    uint64_t shards;
    bool resume = false;               ///< Submits the shards that are not finished, and the merge.
    std::vector<ConfigChange> changes; ///< Those that the plan was made with.
    std::vector<std::string> options;  ///< For `sbatch`.
    uint64_t threads = 0;
};

/// Beside the dataset's folder: its shards, scripts and logs.
fs::path shardsFolderOf(const fs::path& folder);
/// The manifest of what was submitted.
fs::path slurmPlanOf(const fs::path& folder);

/// Submits a job array and a merge that waits for it, and returns what to tell the user. The plan's document
/// must be saved. Throws Failure.
std::string submitToSlurm(const RecordingPlan& plan, const SlurmRequest& request);

} // namespace rigsight
