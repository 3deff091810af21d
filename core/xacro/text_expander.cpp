#include "core/xacro/text_expander.h"

#include "core/base/text.h"
#include "core/xacro/python/builtins.h"
#include "core/xacro/python/eval.h"
#include "core/xacro/xacro_inputs.h"
#include "core/xacro/yaml_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace rigsight::xacro {
namespace {

py::Object tokenized(const py::Call& call) {
    const py::Object* separators = call.optional(1, "sep");
    const py::Object* skipEmpty = call.optional(2, "skip_empty");
    const std::string marks = separators ? separators->text() : ",; ";
    const std::string& text = call[0].text();
    std::vector<py::Object> pieces;
    for (size_t at = 0, end = 0; at <= text.size(); at = end + 1) {
        py::Budget::spend(1 + marks.size() / 32);
        end = std::min(text.find_first_of(marks, at), text.size());
        if (end > at || (skipEmpty && !skipEmpty->truth()))
            pieces.push_back({text.substr(at, end - at)});
    }
    return py::makeSequence(std::move(pieces));
}

std::string sentenceOf(const py::Call& call) {
    std::vector<std::string> words;
    words.reserve(call.positional.size());
    for (const py::Object& value : call.positional)
        words.push_back(value.str());
    return join(words, " ");
}

/// Returns a sentence that lists the other inputs with no value, so that the user need not find them one run
/// at a time. `name` starts with `$` for an environment variable.
std::string otherMissingInputs(const XacroContext& context, const std::string& name) {
    std::vector<std::string> others;
    for (const XacroInput& input : xacroInputsIn(context.sources)) {
        if (input.fallback || input.name == name || context.arguments.contains(input.name) ||
            (input.name.starts_with('$') && std::getenv(&input.name[1])))
            continue;
        others.push_back(inQuotes(input.name));
        if (context.needs)
            context.needs->noteArgument({input.name, ""});
    }
    return others.empty() ? "" : fmt::format(". These also have no value: {}", join(others, ", "));
}

/// Returns the value of an environment variable. An argument named `$NAME` overrides it.
py::Object environmentValue(const XacroContext& context, const std::string& name,
                            const std::optional<std::string>& fallback) {
    const char* value = std::getenv(name.c_str());
    if (context.needs)
        context.needs->noteArgument({"$" + name, value ? value : fallback.value_or("")});
    if (const auto given = context.arguments.find("$" + name); given != context.arguments.end())
        return {given->second};
    if (value)
        return {std::string(value)};
    if (!fallback)
        throw py::Error(fmt::format("the environment variable {} is not set{}", inQuotes(name),
                                    otherMissingInputs(context, "$" + name)));
    return {*fallback};
}

/// Concatenates the pieces. The result's one origin, which the caller completes, records where each piece
/// came from.
py::Object joinedText(const std::vector<py::Object>& pieces) {
    const bool numbersOnly = std::ranges::all_of(pieces, [](const py::Object& piece) {
        return piece.isPlaceholder ||
               piece.str().find_first_not_of("0123456789.+- \t\r\n") == std::string::npos;
    });
    const bool spaced = std::ranges::any_of(
        pieces, [](const py::Object& piece) { return piece.str().find(' ') != std::string::npos; });
    Joined joined;
    for (const py::Object& piece : pieces) {
        const size_t begin = joined.text.size();
        joined.text += piece.isPlaceholder && numbersOnly && spaced ? "0" : piece.str();
        py::Budget::spend(piece.origins.size());
        if (!piece.origins.empty())
            joined.pieces.push_back({{begin, joined.text.size()}, piece.origins});
    }
    py::Object text = py::makeText(joined.text);
    if (!joined.pieces.empty())
        text.origins = {
            {.kind = Origin::Kind::Expression, .joined = std::make_shared<const Joined>(std::move(joined))}};
    return text;
}

} // namespace

py::Object typed(py::Object value) {
    if (!value.get<std::string>())
        return value;
    const std::string text = value.text();
    if (text.size() >= 2 && text.front() == '\'' && text.back() == '\'')
        value.data = text.substr(1, text.size() - 2);
    else if (text.find('_') != std::string::npos)
        return value;
    else if (const auto whole = py::parseWhole(text))
        value.data = *whole;
    else if (const auto real = py::parseReal(text))
        value.data = *real;
    else if (text == "true" || text == "True" || text == "false" || text == "False")
        value.data = text.size() == 4;
    return value;
}

TextExpander::TextExpander(const XacroContext& context) : context_(context) {
    for (const auto& [name, text] : context.arguments)
        arguments_[name] = {text};
}

void TextExpander::fail(const Span& at, const py::Error& error) const {
    const bool limit = dynamic_cast<const py::Budget::Exhausted*>(&error) != nullptr;
    throw Failure(context_.sources.locate(at), limit ? "limit-exceeded" : "xacro", error.what());
}

py::Object TextExpander::expand(const Value& written, Scope& scope, Origin::Kind kind,
                                const std::string& name) {
    const Span at = written.origins.empty() ? Span{} : written.origins.front().span;
    try {
        py::Object value = expandText(written.text, scope, at);
        if (at.file == noFile) { // given by the user, so it is in no file
            value.origins.clear();
            return value;
        }
        if (!value.origins.empty() && value.origins.front().span.file == noFile) {
            value.origins.front().span = at;
            value.origins.front().name = name;
            return value;
        }
        const bool asWritten = value.get<std::string>() &&
                               replaceAll(replaceAll(written.text, "$${", "${"), "$$(", "$(") == value.text();
        // Text with no editable origin, such as a sum or a command-line argument, counts as computed.
        value.origins.insert(
            value.origins.begin(),
            {asWritten || !value.origins.empty() ? kind : Origin::Kind::Expression, at, name});
        py::Budget::spend(value.origins.size());
        return value;
    } catch (const py::Error& error) {
        fail(at, error);
    }
}

py::Object TextExpander::expandText(std::string_view text, Scope& scope, const Span& at) {
    const py::Budget::Level level;
    std::vector<py::Object> pieces;
    while (!text.empty()) {
        const size_t dollars = std::min(text.find_first_not_of('$'), text.size());
        const char opener = dollars > 0 && dollars < text.size() ? text[dollars] : ' ';
        if (dollars != 1 || (opener != '{' && opener != '(')) {
            const size_t end = std::min(text.find('$', dollars), text.size());
            const size_t dropped = opener == '{' || opener == '(' ? 1 : 0; // "$${" stands for "${"
            pieces.push_back(py::makeText(std::string(text.substr(dropped, end - dropped))));
            text.remove_prefix(end);
            continue;
        }
        const size_t close = text.find(opener == '{' ? '}' : ')');
        if (close == std::string_view::npos)
            throw py::Error(fmt::format("{} is never closed", inQuotes(text)));
        const py::Object inside = expandText(text.substr(2, close - 2), scope, at);
        pieces.push_back(opener == '(' ? substitution(inside.str(), at) : evaluated(inside, scope, at));
        text.remove_prefix(close + 1);
    }
    return pieces.size() == 1 ? std::move(pieces.front()) : joinedText(pieces);
}

py::Object TextExpander::evaluated(const py::Object& expression, Scope& scope, const Span& at) {
    if (expression.isPlaceholder)
        return expression;
    const std::string text = expression.str();
    // A lambda may outlive this call and its macro.
    const auto placeholder = std::make_shared<std::optional<py::Object>>();
    const auto lookup = [this, held = scope.weak_from_this(), at, placeholder,
                         alone =
                             std::string(trim(text))](const std::string& name) -> std::optional<py::Object> {
        const auto alive = held.lock();
        std::optional<py::Object> value = alive ? lookUp(name, *alive, at) : std::nullopt;
        if (!value && tolerant_) {
            // A bare `${type}` or `${range}` never means Python's function of that name.
            const auto own = py::builtin(name);
            if (!own || arguments_.contains(name) || (name == alone && !own->isNumber() && !own->isNone()))
                value = typed(supplied(name, at));
        }
        if (!value || !value->isPlaceholder)
            return value;
        *placeholder = placeholder->value_or(*value);
        return py::Object{int64_t{1}}; // a dummy value, so that evaluation finds the other undefined names
    };
    try {
        py::Object value = py::evaluate(text, lookup);
        if (value.origins.empty() && typed(expression).str() == value.str())
            value.origins = expression.origins; // as in ${$(arg rate)}
        return placeholder->value_or(std::move(value));
    } catch (const py::Error& error) {
        if (!*placeholder || dynamic_cast<const py::Budget::Exhausted*>(&error))
            throw;
        return **placeholder;
    }
}

py::Object TextExpander::supplied(const std::string& name, const Span& at) {
    if (arguments_.contains(name))
        return argument(name);
    if (std::vector<std::string>& undefined = context_.needs->undefined;
        std::ranges::count(undefined, name) == 0) {
        py::Budget::spend(100 + undefined.size());
        undefined.push_back(name);
        context_.problems.warning(
            context_.sources.locate(at), "value-undefined",
            fmt::format("{} has no value, so a stand-in is used; give it as an argument", inQuotes(name)));
    }
    return {.data = name, .isPlaceholder = true};
}

void TextExpander::declareArgument(const std::string& name, const Value& fallback, Scope& scope) {
    declared_.insert(name);
    if (arguments_.contains(name))
        return;
    py::Object value = expand(fallback, scope, Origin::Kind::Argument, name);
    value.data = value.str();
    arguments_[name] = std::move(value);
}

py::Object TextExpander::argument(const std::string& name) const {
    const auto found = arguments_.find(name);
    if (context_.needs && !declared_.contains(name))
        context_.needs->noteArgument({name, ""});
    if (found == arguments_.end())
        throw py::Error(fmt::format("the argument {} has no value; give it with --arg {}=VALUE{}",
                                    inQuotes(name), name, otherMissingInputs(context_, name)));
    py::Budget::spend(found->second.text().size() / 32);
    return found->second;
}

py::Object TextExpander::findPackage(const std::string& name, const Span& at) const {
    const SourceLocation where = context_.sources.locate(at);
    if (const auto folder = context_.finder.find("package://" + name, where.file))
        return {canonicalPath(*folder).string()};
    context_.references.push_back({"package://" + name, at});
    // This is only a warning: often just a mesh or a controller's settings depend on the package, and the
    // robot can still be shown.
    context_.problems.warning(
        where, "package-not-found",
        fmt::format("cannot find the package {}; add its folder as a search path", inQuotes(name)));
    return {"package://" + name};
}

py::Object TextExpander::substitution(const std::string& command, const Span& at) {
    const auto split = splitWords(command);
    const std::vector<std::string> words(split.begin(), split.end());
    const auto is = [&](std::string_view verb, size_t count) {
        return words.size() == count && words[0] == verb;
    };
    if (is("arg", 2))
        return tolerant_ ? supplied(words[1], at) : argument(words[1]);
    if (is("find", 2) || is("find-pkg-share", 2))
        return findPackage(words[1], at);
    if (is("env", 2))
        return environmentValue(context_, words[1], std::nullopt);
    if (words.size() >= 2 && words[0] == "optenv")
        return environmentValue(context_, words[1], join({words.begin() + 2, words.end()}, " "));
    if (is("cwd", 1) || is("dirname", 1))
        return {canonicalPath(words[0] == "cwd"
                                  ? "."
                                  : context_.sources.file(openFiles_.back()).path().parent_path() / ".")
                    .string()};
    if (words.size() < 2 || words[0] != "eval")
        throw py::Error(fmt::format(
            "{} is not one of $(arg), $(find), $(env), $(optenv), $(eval) and $(cwd) with its arguments",
            inQuotes("$(" + command + ")")));
    return py::makeText(
        py::evaluate(trim(command).substr(4), [this](const std::string& name) -> std::optional<py::Object> {
            if (name == "true" || name == "false")
                return py::Object{name == "true"};
            return arguments_.contains(name) ? std::optional(typed(argument(name))) : std::nullopt;
        }).str());
}

std::optional<py::Object> TextExpander::lookUp(const std::string& name, Scope& scope, const Span& at) {
    Scope* owner = scope.owner(&Scope::properties, name);
    if (!owner) {
        if (name == "xacro")
            return py::makeModule(
                [this, at](const std::string& member) { return xacroFunction(member, at); });
        if (const Scope* around = scope.owner(&Scope::namespaces, name))
            return py::makeModule([this, at, inner = around->namespaces.at(name)](const std::string& member) {
                return lookUp(member, *inner, at);
            });
        return name == "load_yaml" || name == "abs_filename" || name == "dotify" ? xacroFunction(name, at)
                                                                                 : std::nullopt;
    }
    const std::shared_ptr<Property> property = owner->properties.at(name);
    if (property->pending) {
        if (std::exchange(property->evaluating, true))
            throw py::Error(fmt::format("the property {} is defined in terms of itself", inQuotes(name)));
        property->value = typed(
            expand({property->value.text(), property->value.origins}, *owner, Origin::Kind::Property, name));
        property->pending = false;
    }
    return property->value;
}

fs::path TextExpander::pathOf(const std::string& name, FileId writtenIn) const {
    const auto beside = [&](FileId file) { return context_.sources.file(file).path().parent_path() / name; };
    if (name.starts_with("package://"))
        return context_.finder.find(name, context_.sources.file(writtenIn).path()).value_or(name);
    return !context_.sources.exists(beside(openFiles_.back())) && context_.sources.exists(beside(writtenIn))
               ? beside(writtenIn)
               : beside(openFiles_.back());
}

std::optional<py::Object> TextExpander::xacroFunction(const std::string& name, const Span& at) {
    const auto function = [&](std::function<py::Object(const py::Call&)> body) {
        return py::makeFunction(name, std::move(body));
    };
    if (name == "load_yaml")
        return function([this, at](const py::Call& call) {
            const fs::path path = pathOf(call[0].text(), at.file);
            if (!context_.sources.exists(path))
                throw py::Error(fmt::format("cannot find the YAML file {}", inQuotes(path.string())));
            for (const Origin& origin : call[0].origins)
                if (origin.kind != Origin::Kind::Omitted)
                    context_.references.push_back({call[0].text(), origin.span, path});
            if (const auto spelled = yamlPathsIn(context_.sources.file(at.file).slice(at.range));
                spelled.size() == 1 && call[0].origins.empty())
                context_.references.push_back(
                    {call[0].text(),
                     {at.file, {at.range.begin + spelled[0].begin, at.range.begin + spelled[0].end}},
                     path});
            const FileId file = context_.sources.open(path);
            if (!yamlFiles_.contains(file))
                yamlFiles_.emplace(file, loadYaml(context_.sources, file));
            return yamlFiles_.at(file);
        });
    if (name == "abs_filename")
        return function([this, at](const py::Call& call) {
            return py::Object{canonicalPath(pathOf(call[0].text(), at.file)).string()};
        });
    if (name == "dotify") // every dict already supports d.key
        return function([](const py::Call& call) { return call[0]; });
    if (name == "arg")
        return function([this](const py::Call& call) { return argument(call[0].text()); });
    if (name == "tokenize")
        return function(tokenized);
    if (name == "fatal")
        return function([](const py::Call& call) -> py::Object { throw py::Error(sentenceOf(call)); });
    if (name != "message" && name != "warning" && name != "error" && name != "print_location")
        return std::nullopt;
    return function([this, at,
                     severity = name == "warning" || name == "error" ? Severity::Warning
                                                                     : Severity::Note](const py::Call& call) {
        py::Budget::spend(100);
        context_.problems.add({severity, "xacro-message", context_.sources.locate(at),
                               "the file says " + inQuotes(sentenceOf(call))});
        return py::Object{std::string()};
    });
}

} // namespace rigsight::xacro
