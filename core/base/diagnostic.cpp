#include "core/base/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {

std::string_view nameOf(Severity severity) {
    switch (severity) {
    case Severity::Note: return "note";
    case Severity::Warning: return "warning";
    case Severity::Error: break;
    }
    return "error";
}

std::string Diagnostic::text() const {
    std::string place = where.file.empty() ? "rigsight" : where.file;
    if (where.line > 0)
        place += fmt::format(":{}", where.line);
    return fmt::format("{}: {}: {} [{}]", place, nameOf(severity), message, code);
}

void Diagnostics::add(Diagnostic diagnostic) {
    if (seen_.insert(diagnostic.text()).second)
        list_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const Diagnostics& others) {
    for (const Diagnostic& diagnostic : others)
        add(diagnostic);
}

void Diagnostics::note(SourceLocation where, std::string code, std::string message) {
    add({Severity::Note, std::move(code), std::move(where), std::move(message)});
}

void Diagnostics::warning(SourceLocation where, std::string code, std::string message) {
    add({Severity::Warning, std::move(code), std::move(where), std::move(message)});
}

void Diagnostics::error(SourceLocation where, std::string code, std::string message) {
    add({Severity::Error, std::move(code), std::move(where), std::move(message)});
}

bool Diagnostics::hasErrors() const {
    return std::ranges::any_of(list_, [](const Diagnostic& d) { return d.severity == Severity::Error; });
}

Failure::Failure(Diagnostic diagnostic)
    : std::runtime_error(diagnostic.text()), diagnostic_(std::move(diagnostic)) {}

Failure::Failure(SourceLocation where, std::string code, std::string message)
    : Failure(Diagnostic{Severity::Error, std::move(code), std::move(where), std::move(message)}) {}

Diagnostic diagnosticOf(const std::exception& error) {
    if (const auto* failure = dynamic_cast<const Failure*>(&error))
        return failure->diagnostic();
    if (dynamic_cast<const std::bad_alloc*>(&error))
        return {Severity::Error, "out-of-memory", {}, "there is not enough memory for this"};
    return {Severity::Error, "internal", {}, error.what()};
}

} // namespace rigsight
