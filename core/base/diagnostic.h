#pragma once

// Errors, warnings and notes with their source locations, and Failure, the exception that carries one.

#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace rigsight {

enum class Severity { Note, Warning, Error };

std::string_view nameOf(Severity severity);

struct SourceLocation {
    std::string file; ///< Empty when the problem belongs to no file.
    int line = 0;     ///< Counted from 1; 0 when the problem belongs to no line.

    bool operator==(const SourceLocation&) const = default;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string code; ///< A stable identifier, for tests and scripts.
    SourceLocation where;
    std::string message;

    /// Formats the diagnostic as `file:line: severity: message [code]`.
    std::string text() const;
    bool operator==(const Diagnostic&) const = default;
};

/// The non-fatal problems that a job found, in order. Duplicates are dropped.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void add(const Diagnostics& others);
    void note(SourceLocation where, std::string code, std::string message);
    void warning(SourceLocation where, std::string code, std::string message);
    void error(SourceLocation where, std::string code, std::string message);

    bool hasErrors() const;
    bool contains(const Diagnostic& diagnostic) const { return seen_.contains(diagnostic.text()); }
    bool empty() const { return list_.empty(); }
    size_t size() const { return list_.size(); }
    auto begin() const { return list_.begin(); }
    auto end() const { return list_.end(); }
    const Diagnostic& operator[](size_t index) const { return list_[index]; }

private:
    std::vector<Diagnostic> list_;
    std::unordered_set<std::string> seen_;
};

/// Thrown when a job cannot carry on. Whatever threw it has changed nothing.
class Failure : public std::runtime_error {
public:
    explicit Failure(Diagnostic diagnostic);
    Failure(SourceLocation where, std::string code, std::string message);

    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

/// Converts any exception to a diagnostic, so that the window and the command line report unexpected errors
/// in the same way.
Diagnostic diagnosticOf(const std::exception& error);

} // namespace rigsight
