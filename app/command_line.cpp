#include "app/command_line.h"

#include "core/base/files/files.h"
#include "core/base/installation.h"
#include "core/base/text.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>

namespace rigsight {
namespace {

/// Thrown once the help, the version or a usage error has been printed.
struct EarlyExit {
    ExitStatus status;
};

/// Parses a decimal option value. CLI11's own parser reads "010" as octal and lets negative numbers wrap
/// round.
uint64_t wholeNumber(const std::string& option, const WholeNumber& range, const std::string& text) {
    uint64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size() || value < range.min || value > range.max)
        throw CLI::ValidationError(fmt::format("{} is {}, which is not a whole number from {} to {}", option,
                                               inQuotes(text), range.min, range.max));
    return value;
}

struct Declare {
    CLI::App& app;
    const Option& option;

    CLI::Option* operator()(bool* flag) const { return app.add_flag(option.name, *flag, option.help); }
    CLI::Option* operator()(std::string* text) const {
        return app.add_option(option.name, *text, option.help);
    }
    CLI::Option* operator()(WholeNumber number) const {
        return app.add_option_function<std::string>(
            option.name,
            [number, name = option.name](const std::string& text) {
                *number.value = wholeNumber(name, number, text);
            },
            option.help);
    }
    CLI::Option* operator()(std::vector<std::string>* list) const {
        CLI::Option* added = app.add_option(option.name, *list, option.help);
        if (option.name.starts_with('-'))
            added->allow_extra_args(false);
        return option.choices.empty() ? added : added->delimiter(',');
    }
};

} // namespace

void CommandLine::parse(const std::string& example, const std::vector<Option>& options) const {
    CLI::App app(summary, program);
    app.footer(footer + "Example: " + example);
    app.set_version_flag("--version", fmt::format("rigsight {}", programVersion()),
                         "Print the version and exit");
    for (const Option& option : options) {
        CLI::Option* added = std::visit(Declare{app, option}, option.target);
        added->required(option.required)
            ->option_text(option.valueName + (option.required ? " (required)" : " "));
        if (!option.choices.empty())
            added->check(CLI::IsMember(option.choices))
                ->description(option.help + ": " + join(option.choices, ", "));
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        throw EarlyExit{Done};
    } catch (const CLI::ParseError& error) {
        fmt::print(stderr, "{0}: {1}\nRun '{0} --help' for the usage.\n", program, error.what());
        throw EarlyExit{BadUsage};
    }
}

ExitStatus runVerb(int argc, char** argv, const Verb& fallback, const std::vector<Verb>& verbs) try {
    // Each verb has its own parser, so that the window's FILE cannot swallow a mistyped verb.
    const std::string first = argc > 1 ? argv[1] : "";
    std::vector<std::string> names;
    std::string listing = "Verbs, each with its own --help:\n";
    for (const Verb& verb : verbs) {
        if (verb.name == first)
            return verb.run({argc - 1, argv + 1, "rigsight " + first, verb.summary});
        names.push_back(verb.name);
        listing += fmt::format("  {:<11}{}\n", verb.name, verb.summary);
    }
    if (!first.empty() && first.find_first_of("-./") == std::string::npos && !isFile(first) &&
        !isFolder(first)) {
        fmt::print(stderr, "rigsight: {} is neither a verb nor a file{}\n{}", inQuotes(first),
                   didYouMean(first, names), listing);
        return BadUsage;
    }

    return fallback.run({argc, argv, "rigsight", fallback.summary, listing + "\n"});
} catch (const EarlyExit& stop) {
    return stop.status;
}

} // namespace rigsight
