#pragma once

// Expands xacro's `${…}` expressions and `$(…)` substitutions in text.

#include "core/xacro/scope.h"
#include "core/xacro/xacro.h"

#include <set>

namespace rigsight::xacro {

/// Converts a property's or argument's text as xacro does: single quotes are removed, and numbers and
/// booleans get their type.
py::Object typed(py::Object value);

/// Expands the `${…}` and `$(…)` in text. Its methods throw Failure at the text's line.
class TextExpander {
public:
    explicit TextExpander(const XacroContext& context);

    /// Expands `written` in `scope`. The result's origins start with `written` itself, as an origin with
    /// `kind` and `name`.
    py::Object expand(const Value& written, Scope& scope, Origin::Kind kind = Origin::Kind::Literal,
                      const std::string& name = "");

    /// Returns a property's value, evaluating it on first use, or a namespace or one of xacro's own names.
    /// Returns nullopt for an undefined name.
    std::optional<py::Object> lookUp(const std::string& name, Scope& scope, const Span& at);

    /// Declares an argument's default. The first declaration wins, unless the user has given the argument.
    void declareArgument(const std::string& name, const Value& fallback, Scope& scope);

    /// After this call, an undefined name is taken from the arguments, or else given a placeholder.
    void tolerateUndefined() { tolerant_ = true; }
    /// Returns the argument `name`, or else warns that it is undefined and returns a placeholder.
    py::Object supplied(const std::string& name, const Span& at);
    bool isDeclared(const std::string& argumentName) const { return declared_.contains(argumentName); }

    /// The files being expanded, outermost first.
    std::vector<FileId>& openFiles() { return openFiles_; }
    /// Resolves a path as xacro does: relative to the file being expanded, or else to the file `writtenIn`.
    fs::path pathOf(const std::string& name, FileId writtenIn) const;

    [[noreturn]] void fail(const Span& at, const py::Error& error) const;

private:
    py::Object expandText(std::string_view text, Scope& scope, const Span& at);
    py::Object evaluated(const py::Object& expression, Scope& scope, const Span& at);
    py::Object substitution(const std::string& command, const Span& at);
    py::Object findPackage(const std::string& name, const Span& at) const;
    py::Object argument(const std::string& name) const;
    std::optional<py::Object> xacroFunction(const std::string& name, const Span& at);

    const XacroContext& context_;
    std::map<std::string, py::Object> arguments_;
    std::map<FileId, py::Object> yamlFiles_;
    std::vector<FileId> openFiles_;
    std::set<std::string> declared_;
    bool tolerant_ = false;
};

} // namespace rigsight::xacro
