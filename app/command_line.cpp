#include "app/command_line.h"

#include "core/base/files/files.h"
#include "core/base/installation.h"
#include "core/base/text.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>

namespace rigsight {
namespace {

/// Parses a decimal option value. CLI11's own parser reads "010" as octal and lets negative numbers wrap
/// round.
uint64_t wholeNumber(const Option& option, const std::string& text) {
    uint64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size() || value < option.min || value > option.max)
        throw CLI::ValidationError(fmt::format("{} is {}, which is not a whole number from {} to {}",
                                               option.name, inQuotes(text), option.min, option.max));
    return value;
}

struct Declare {
    CLI::App& app;
    const Option& option;

    CLI::Option* operator()(bool* flag) const { return app.add_flag(option.name, *flag, option.help); }
    CLI::Option* operator()(std::string* text) const {
        return app.add_option(option.name, *text, option.help);
    }
    CLI::Option* operator()(uint64_t* number) const {
        return app.add_option_function<std::string>(
            option.name,
            [number, own = option](const std::string& text) { *number = wholeNumber(own, text); },
            option.help);
    }
    CLI::Option* operator()(std::vector<std::string>* list) const {
        CLI::Option* added = app.add_option(option.name, *list, option.help);
        if (option.name.starts_with('-'))
            added->allow_extra_args(false);
        return option.choices.empty() ? added : added->delimiter(',');
    }
};

void declare(CLI::App& app, const Verb::Usage& usage) {
    app.description(usage.summary);
    app.footer("Example: " + usage.example);
    app.set_version_flag("--version", fmt::format("rigsight {}", programVersion()),
                         "Print the version and exit");
    for (const Option& option : usage.options) {
        CLI::Option* added = std::visit(Declare{app, option}, option.target);
        added->required(option.required)
            ->option_text(option.valueName + (option.required ? " (required)" : " "));
        if (!option.choices.empty())
            added->check(CLI::IsMember(option.choices))
                ->description(option.help + ": " + join(option.choices, ", "));
    }
}

} // namespace

std::variant<Verb*, ExitStatus> parseCommandLine(int argc, char** argv, Verb& fallback,
                                                 const std::vector<std::unique_ptr<Verb>>& verbs) {
    // Each verb has its own parser, so that the window's FILE cannot swallow a mistyped verb.
    const std::string first = argc > 1 ? argv[1] : "";
    std::vector<std::string> names;
    std::string listing = "Verbs, each with its own --help:\n";
    Verb* chosen = &fallback;
    for (const auto& verb : verbs) {
        const Verb::Usage usage = verb->usage();
        names.push_back(usage.name);
        listing += fmt::format("  {:<11}{}\n", usage.name, usage.summary);
        if (usage.name == first)
            chosen = verb.get();
    }
    const bool named = chosen != &fallback;
    if (!named && !first.empty() && first.find_first_of("-./") == std::string::npos && !isFile(first) &&
        !isFolder(first)) {
        fmt::print(stderr, "rigsight: {} is neither a verb nor a file{}\n{}", inQuotes(first),
                   didYouMean(first, names), listing);
        return BadUsage;
    }

    CLI::App app("", named ? "rigsight " + first : "rigsight");
    declare(app, chosen->usage());
    if (!named)
        app.footer(listing + "\n" + app.get_footer());
    try {
        app.parse(named ? argc - 1 : argc, named ? argv + 1 : argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Done;
    } catch (const CLI::ParseError& error) {
        fmt::print(stderr, "{0}: {1}\nRun '{0} --help' for the usage.\n", app.get_name(), error.what());
        return BadUsage;
    }
    return chosen;
}

} // namespace rigsight
