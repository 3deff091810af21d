#pragma once

// The interface of a verb (a subcommand such as `rigsight render`). A verb describes its options as data, so
// that only one file has to compile the CLI11 parser.

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace rigsight {

enum ExitStatus { Done = 0, BadInput = 1, BadUsage = 2 };

struct Option {
    /// `--name` for an option, a word in capitals for a positional argument.
    std::string name;
    std::string valueName;
    /// Where the parsed value is stored. A vector takes one value each time its option is given or, if
    /// positional, all the remaining arguments.
    std::variant<bool*, uint64_t*, std::string*, std::vector<std::string>*> target;
    std::string help;
    bool required = false;
    /// The allowed values; empty allows any. With a vector target, several may be joined by commas.
    std::vector<std::string> choices;
    uint64_t min = 0;
    uint64_t max = UINT64_MAX;
};

/// Thrown by a verb for a mistake in its command line that the options cannot describe.
struct UsageError {
    std::string message;
};

class Verb {
public:
    virtual ~Verb() = default;

    struct Usage {
        std::string name;
        std::string summary;
        std::string example;
        std::vector<Option> options; ///< Their targets point to members of the verb.
    };

    virtual Usage usage() = 0;
    /// May throw Failure or UsageError.
    virtual ExitStatus run() = 0;
};

} // namespace rigsight
