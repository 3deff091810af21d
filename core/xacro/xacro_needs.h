#pragma once

// The inputs that expanding a xacro file asked for, so that the user can supply them.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace rigsight {

/// What the user can supply for a fragment, or for a file that only defines macros.
struct XacroNeeds {
    struct Parameter {
        std::string name;
        std::string fallback; ///< The default as written; empty for none.
    };

    /// The undefined names, in order of first use. Each has been given a placeholder.
    std::vector<std::string> undefined;
    /// The macros and their parameters, for a file that expands to nothing unless one is called.
    std::map<std::string, std::vector<Parameter>> macros;
    std::string called; ///< The name of the macro that was called; empty for none.
    /// The `<xacro:arg>`s that were met, and any that was used without being declared.
    std::vector<Parameter> arguments;

    void noteArgument(const Parameter& argument) {
        const auto known = std::ranges::find(arguments, argument.name, &Parameter::name);
        if (known == arguments.end())
            arguments.push_back(argument);
        else if (known->fallback.empty())
            known->fallback = argument.fallback;
    }
};

} // namespace rigsight
