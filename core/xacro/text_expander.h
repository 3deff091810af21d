#pragma once

#include "core/xacro/scope.h"
#include "core/xacro/xacro.h"

#include <set>

namespace rigsight::xacro {

/// xacro's reading of a property or argument: quotes come off, and numbers and truths get their type.
py::Object typed(py::Object value);

/// Expands the `${…}` and `$(…)` in text. Its methods throw Failure at the text's line.
class TextExpander {
public:
    explicit TextExpander(const XacroContext& context);

    /// The result's origins start with `written` itself, as an origin of that kind and name.
    py::Object expand(const Value& written, Scope& scope, Origin::Kind kind = Origin::Kind::Literal,
                      const std::string& name = "");

    /// A property's value, evaluated if this is its first use, or one of xacro's own names.
    std::optional<py::Object> lookUp(const std::string& name, Scope& scope, const Span& at);

    /// The first declaration wins, unless the user has given the argument.
    void declareArgument(const std::string& name, const Value& fallback, Scope& scope);

    /// From here on a name with no value is taken from the arguments, or else given a stand-in.
    void tolerateUndefined() { tolerant_ = true; }
    py::Object supplied(const std::string& name, const Span& at);
    bool isDeclared(const std::string& argumentName) const { return declared_.contains(argumentName); }

    /// The files being expanded, outermost first.
    std::vector<FileId>& openFiles() { return openFiles_; }
    /// A path as xacro takes it: from the file being expanded, else from the one where it is written.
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
