#include "core/xacro/standalone_macro.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace rigsight::xacro {
namespace {

bool isBlock(const Parameter& parameter) {
    return parameter.name.starts_with('*');
}

/// Lists the file's own macros in `needs` or, if it has none, the macros that it includes.
void listMacros(const Element& expanded, const Scope& top, XacroNeeds& needs) {
    const auto isOwn = [&](const auto& entry) { return entry.second->body.span.file == expanded.span.file; };
    const bool anyOwn = std::ranges::any_of(top.macros, isOwn);
    for (const auto& entry : top.macros) {
        if (anyOwn && !isOwn(entry))
            continue;
        std::vector<XacroNeeds::Parameter>& outline = needs.macros[entry.first];
        for (const Parameter& parameter : entry.second->parameters)
            if (!isBlock(parameter))
                outline.push_back({parameter.name, parameter.fallback ? parameter.fallback->text : ""});
    }
}

/// Returns the macro whose parameters match the most arguments, or an empty name if none matches. A tie goes
/// to the last in the file, since helper macros usually come first.
std::string macroForArguments(const Scope& top, const TextExpander& text, const XacroContext& context) {
    std::string best;
    std::pair<std::ptrdiff_t, size_t> bestFit{1, 0};
    for (const auto& [name, parameters] : context.needs->macros) {
        const auto given = std::ranges::count_if(parameters, [&](const XacroNeeds::Parameter& parameter) {
            return context.arguments.contains(parameter.name) && !text.isDeclared(parameter.name);
        });
        if (const std::pair fit{given, top.macros.at(name)->body.span.range.begin}; fit >= bestFit) {
            best = name;
            bestFit = fit;
        }
    }
    return best;
}

} // namespace

std::optional<Element> callOfStandaloneMacro(const Element& expanded, const Scope& top,
                                             const TextExpander& text, const XacroContext& context) {
    if (std::ranges::all_of(expanded.children, [](const Element& child) { return child.name == "material"; }))
        listMacros(expanded, top, *context.needs);
    const std::string name = context.macro.empty() ? macroForArguments(top, text, context) : context.macro;
    const SourceLocation where = context.sources.locate(expanded.span);
    if (name.empty()) {
        if (const auto names = std::views::keys(context.needs->macros); !names.empty())
            context.problems.note(
                where, "macro-uncalled",
                fmt::format("the file only defines macros; name one to call: {}", fmt::join(names, ", ")));
        return std::nullopt;
    }
    if (!top.macros.contains(name)) {
        const auto names = std::views::keys(top.macros);
        throw Failure(where, "xacro",
                      fmt::format("no macro is named {}; the file has {}", inQuotes(name),
                                  names.empty() ? "none" : join({names.begin(), names.end()}, ", ")));
    }

    const Macro& macro = *top.macros.at(context.needs->called = name);
    Element call{.name = "xacro:" + name, .span = macro.body.span, .implied = true};
    for (const Parameter& parameter : macro.parameters) {
        if (isBlock(parameter)) // a block is nearly always the mount pose, so pass an empty <origin>
            call.add({.name = "origin", .span = macro.body.span, .implied = true});
        else if (const auto given = context.arguments.find(parameter.name); given != context.arguments.end())
            call.set(parameter.name, escapeForXacro(given->second));
    }
    return call;
}

} // namespace rigsight::xacro
