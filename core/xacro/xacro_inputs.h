#pragma once

// The arguments and environment variables that xacro files read, in every branch.

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rigsight {

class SourceSet;

struct XacroInput {
    std::string name; ///< The name of an environment variable starts with `$`.
    /// The default as written; nullopt when there is none.
    std::optional<std::string> fallback;
    /// Other values that may lead to other branches: the opposite of a flag, or the words that conditions
    /// compare it with.
    std::vector<std::string> alternatives;
};

/// Scans the text of the open files for inputs, without expanding it. Each input's `alternatives` leave out
/// its current value, which is the one in `given` or else the default.
std::vector<XacroInput> xacroInputsIn(const SourceSet& sources,
                                      const std::map<std::string, std::string>& given = {});

} // namespace rigsight
