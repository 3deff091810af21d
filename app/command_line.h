#pragma once

// Parses the command line and runs a verb (a subcommand such as `rigsight render`). A verb describes its
// options as data, so that only one file has to compile the CLI11 parser.

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace rigsight {

enum ExitStatus { Done = 0, BadInput = 1, BadUsage = 2 };

/// Where to store a whole number, and its allowed range.
struct WholeNumber {
    uint64_t* value;
    uint64_t min = 0, max = UINT64_MAX;
};

struct Option {
    /// `--name` for an option, a word in capitals for a positional argument.
    std::string name;
    std::string valueName;
    /// Where the parsed value is stored. A vector takes one value each time its option is given or, if
    /// positional, all the remaining arguments.
    std::variant<bool*, WholeNumber, std::string*, std::vector<std::string>*> target;
    std::string help;
    bool required = false;
    /// The allowed values; empty allows any. With a vector target, several may be joined by commas.
    std::vector<std::string> choices;
};

/// Thrown by a verb for a mistake in its command line that the options cannot describe.
struct UsageError {
    std::string message;
};

/// The arguments of one verb, and the text for its help.
struct CommandLine {
    int argc;
    char** argv;
    std::string program, summary, footer;

    /// Stores each argument in its option's target. After printing the help, the version or a usage error,
    /// it does not return to the verb.
    void parse(const std::string& example, const std::vector<Option>& options) const;
};

struct Verb {
    std::string name;
    /// Starts by calling `CommandLine::parse`. May throw Failure or UsageError.
    ExitStatus (*run)(const CommandLine&);
    std::string summary;
};

/// Runs the verb that the arguments name, or `fallback` if they name none.
ExitStatus runVerb(int argc, char** argv, const Verb& fallback, const std::vector<Verb>& verbs);

} // namespace rigsight
