#pragma once

// Every parser that Rigsight has written itself, in the form that the fuzzer and the seeded test call.

#include "core/base/files/files.h"

namespace rigsight {

/// A parser's seeds are the files in `tests/fuzz/seeds/NAME`, and those that `make_seeds.py` writes.
struct FuzzedParser {
    std::string name;
    /// Reads a copy of the seeds' folder, in which `file` has been changed. Whatever that file holds, it
    /// returns or throws Failure.
    void (*parse)(const fs::path& folder, const fs::path& file);
};

const std::vector<FuzzedParser>& fuzzedParsers();

} // namespace rigsight
