#pragma once

// The command-line options shared by the verbs that read a real device's recording.

#include "app/command_line.h"
#include "core/analysis/fit/real_recording.h"

namespace rigsight {

class RealArguments {
public:
    /// Returns the verb's `own` options, followed by these.
    std::vector<Option> after(std::vector<Option> own);
    /// Throws UsageError.
    RealOptions options() const;

private:
    std::vector<std::string> streams_;
    std::string kind_, scale_;
};

} // namespace rigsight
