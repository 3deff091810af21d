#pragma once

#include "app/verb.h"
#include "core/model/dataset_config.h"

namespace rigsight {

/// The options that say what to record, over what a project says.
class DatasetConfigArguments {
public:
    /// The verb's `own` options, then these.
    std::vector<Option> after(std::vector<Option> own);
    /// Throws UsageError.
    std::vector<ConfigChange> changes() const;

private:
    std::vector<std::string> formats_, settings_;
    std::string frames_, seconds_, seed_, splits_;
    bool allowsMissing_ = false;
};

/// `PATH=VALUE`, where an empty value removes the setting. Throws UsageError.
ConfigChange configChangeOf(const std::string& assignment);

} // namespace rigsight
