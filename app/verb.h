#pragma once

// A verb describes its command line as data, so only one file pays for compiling the parser.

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
    /// A list takes one value each time its option is given, or all the remaining arguments.
    std::variant<bool*, uint64_t*, std::string*, std::vector<std::string>*> target;
    std::string help;
    bool required = false;
    std::vector<std::string> choices; ///< A list with choices may also be separated by commas.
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
        std::vector<Option> options; ///< They point into the verb.
    };

    virtual Usage usage() = 0;
    /// May throw Failure or UsageError.
    virtual ExitStatus run() = 0;
};

} // namespace rigsight
