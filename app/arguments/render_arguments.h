#pragma once

// The command-line options shared by the verbs that render: `--sensor` and `--threads`.

#include "app/command_line.h"

namespace rigsight {

struct RenderArguments {
    std::vector<std::string> sensors;
    uint64_t threads = 0;

    /// Returns the verb's `own` options, followed by these. `defaultSensors` describes the default in the
    /// help.
    std::vector<Option> after(std::vector<Option> own, const std::string& defaultSensors) {
        own.push_back(
            {"--sensor", "S", &sensors, "Only this sensor; repeatable. Default: " + defaultSensors});
        own.push_back({"--threads", "N", WholeNumber{&threads, 1, 4096},
                       "Use at most N threads; the output is the same for any N"});
        return own;
    }
};

} // namespace rigsight
