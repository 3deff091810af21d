#include "core/source/xacro/text_expander.h"

#include "core/base/text.h"
#include "core/source/xacro/py_eval.h"
#include "core/source/xacro/yaml_values.h"

#include <fmt/core.h>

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

py::Object environmentValue(const std::string& name, const std::optional<std::string>& fallback) {
    if (const char* value = std::getenv(name.c_str()))
        return {std::string(value)};
    if (!fallback)
        throw py::Error(fmt::format("the environment variable {} is not set", inQuotes(name)));
    return {*fallback};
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
        const bool asWritten = value.get<std::string>() &&
                               replaceAll(replaceAll(written.text, "$${", "${"), "$$(", "$(") == value.text();
        // Text that comes from nowhere editable, such as a sum or the command line, counts as computed.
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
        if (opener == '(') {
            pieces.push_back(substitution(inside.str(), at));
        } else {
            py::Object value = py::evaluate(
                inside.str(), [this, held = scope.weak_from_this(), at](const std::string& name) {
                    const auto alive = held.lock(); // a lambda may outlive its macro
                    return alive ? lookUp(name, *alive, at) : std::nullopt;
                });
            if (value.origins.empty() && typed(inside).str() == value.str())
                value.origins = inside.origins; // as in ${$(arg rate)}
            pieces.push_back(std::move(value));
        }
        text.remove_prefix(close + 1);
    }
    if (pieces.size() == 1)
        return std::move(pieces.front());
    std::string joined;
    for (const py::Object& piece : pieces)
        joined += piece.str();
    return py::makeText(std::move(joined));
}

void TextExpander::declareArgument(const std::string& name, const Value& fallback, Scope& scope) {
    if (arguments_.contains(name))
        return;
    py::Object value = expand(fallback, scope, Origin::Kind::Argument, name);
    value.data = value.str();
    arguments_[name] = std::move(value);
}

py::Object TextExpander::argument(const std::string& name) const {
    const auto found = arguments_.find(name);
    if (found == arguments_.end())
        throw py::Error(
            fmt::format("the argument {} has no value; give it with --arg {}=VALUE", inQuotes(name), name));
    py::Budget::spend(found->second.text().size() / 32);
    return found->second;
}

py::Object TextExpander::findPackage(const std::string& name, const Span& at) const {
    const SourceLocation where = context_.sources.locate(at);
    if (const auto folder = context_.finder.find("package://" + name, where.file))
        return {canonicalPath(*folder).string()};
    // Often only a mesh or a controller's settings hang on it, and the robot can still be shown.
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
        return argument(words[1]);
    if (is("find", 2) || is("find-pkg-share", 2))
        return findPackage(words[1], at);
    if (is("env", 2))
        return environmentValue(words[1], std::nullopt);
    if (words.size() >= 2 && words[0] == "optenv")
        return environmentValue(words[1], join({words.begin() + 2, words.end()}, " "));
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
    return !isFile(beside(openFiles_.back())) && isFile(beside(writtenIn)) ? beside(writtenIn)
                                                                           : beside(openFiles_.back());
}

std::optional<py::Object> TextExpander::xacroFunction(const std::string& name, const Span& at) {
    const auto function = [&](std::function<py::Object(const py::Call&)> body) {
        return py::makeFunction(name, std::move(body));
    };
    if (name == "load_yaml")
        return function([this, at](const py::Call& call) {
            const fs::path path = pathOf(call[0].text(), at.file);
            if (!isFile(path))
                throw py::Error(fmt::format("cannot find the YAML file {}", inQuotes(path.string())));
            const FileId file = context_.sources.open(path);
            if (!yamlFiles_.contains(file))
                yamlFiles_.emplace(file, loadYaml(context_.sources, file));
            return yamlFiles_.at(file);
        });
    if (name == "abs_filename")
        return function([this, at](const py::Call& call) {
            return py::Object{canonicalPath(pathOf(call[0].text(), at.file)).string()};
        });
    if (name == "dotify") // every dict already takes d.key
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
