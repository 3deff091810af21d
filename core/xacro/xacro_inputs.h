#pragma once

// The arguments and environment variables that xacro files read, in every branch.

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rigsight {

class SourceSet;

struct XacroInput {
    std::string name;                    ///< An environment variable's starts with `$`.
    std::optional<std::string> fallback; ///< As written.
    /// Other values that may lead to other branches: the opposite of a flag, or the words that conditions
    /// compare it with.
    std::vector<std::string> alternatives;
};

/// From the text of the files that are open, without expanding it.
/// The alternatives are to the `given` values, or else to the defaults.
std::vector<XacroInput> xacroInputsIn(const SourceSet& sources,
                                      const std::map<std::string, std::string>& given = {});

} // namespace rigsight
