#pragma once

// The command-line options that configure a recording.

#include "app/command_line.h"
#include "core/model/recording/dataset_config.h"

namespace rigsight {

/// Options such as `--frames` and `--format`, which override the project's DatasetConfig.
class DatasetConfigArguments {
public:
    /// Returns the verb's `own` options, followed by these.
    std::vector<Option> after(std::vector<Option> own);
    /// Returns the changes that the options request. Throws UsageError if they are invalid.
    std::vector<ConfigChange> changes() const;

private:
    std::vector<std::string> formats_, settings_, rates_;
    std::string frames_, seconds_, seed_, splits_, purpose_, every_, maxRate_;
    bool allowsMissing_ = false;
};

/// Parses `PATH=VALUE`. An empty value removes the setting. Throws UsageError.
ConfigChange configChangeOf(const std::string& assignment);

/// Returns the changes. Throws UsageError if one names no setting, or gives it a bad value.
std::vector<ConfigChange> validated(std::vector<ConfigChange> changes);

} // namespace rigsight
