#pragma once

#include "app/verb.h"

namespace rigsight {

/// The arguments that every verb which renders takes.
struct RenderArguments {
    std::vector<std::string> sensors;
    uint64_t threads = 0;

    /// The verb's `own` options, then these.
    std::vector<Option> after(std::vector<Option> own, const std::string& defaultSensors) {
        own.push_back(
            {"--sensor", "S", &sensors, "Only this sensor; repeatable. Default: " + defaultSensors});
        own.push_back({.name = "--threads",
                       .valueName = "N",
                       .target = &threads,
                       .help = "Use at most N threads; the output is the same for any N",
                       .min = 1,
                       .max = 4096});
        return own;
    }
};

} // namespace rigsight
