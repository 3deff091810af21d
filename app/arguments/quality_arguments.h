#pragma once

// The command-line options that choose between the fast integrator and photo quality, and set up the latter.

#include "app/command_line.h"
#include "core/model/recording/dataset_config.h"

namespace rigsight {

class QualityArguments {
public:
    /// Returns the verb's `own` options, followed by these.
    std::vector<Option> after(std::vector<Option> own);
    /// Returns the changes to the project's `render` settings. Any option but `--quality fast` turns photo
    /// quality on. Throws UsageError.
    std::vector<ConfigChange> changes() const;

private:
    std::string quality_, samples_, environment_, hour_;
    bool keepsNoise_ = false;
};

} // namespace rigsight
