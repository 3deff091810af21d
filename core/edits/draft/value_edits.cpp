#include "core/edits/draft/value_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/io/new_sensor.h"
#include "core/sensors/params/param.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_splices.h"
#include "core/xacro/xacro.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// Returns nested elements for the path's steps from `first` on, with the value in the innermost.
Element branchFor(const ElementPath& path, size_t first, const std::string& text) {
    Element element = elementForStep(path.steps[first]);
    if (first + 1 < path.steps.size())
        element.add(branchFor(path, first + 1, text));
    else if (path.attribute.empty())
        element.value.text = text;
    else
        element.set(path.attribute, text);
    return element;
}

/// Formats a number for YAML 1.1, which accepts an exponent only after a decimal point and with a sign.
std::string yamlNumber(std::string text) {
    const size_t exponent = text.find_first_of("eE");
    if (exponent == std::string::npos)
        return text;
    if (text[exponent + 1] != '-' && text[exponent + 1] != '+')
        text.insert(exponent + 1, "+");
    return text.find('.') == std::string::npos ? text.insert(exponent, ".0") : text;
}

/// Escapes a YAML scalar. `before` is the character in front of the scalar: its quote, if it has one.
std::string yamlSpelling(const std::string& text, char before) {
    if (before == '"')
        return replaceAll(replaceAll(text, "\\", "\\\\"), "\"", "\\\"");
    if (before == '\'')
        return replaceAll(text, "'", "''");
    if (parseNumber(text))
        return yamlNumber(text);
    const bool plain = !text.empty() && text.find_first_of(":#,[]{}&*!|>'\"%@`") == std::string::npos;
    return plain ? text : "'" + yamlSpelling(text, '\'') + "'";
}

EditCandidate candidateAt(const SourceSet& sources, const Value& value, const Origin& origin,
                          const std::string& text, const std::string& escaped) {
    const std::string& file = sources.file(origin.span.file).text();
    const char before = origin.span.range.begin > 0 ? file[origin.span.range.begin - 1] : ' ';
    if (origin.kind == Origin::Kind::YamlEntry)
        return {{{origin.span, yamlSpelling(text, before)}}};
    if (origin.kind == Origin::Kind::Omitted) {
        const char quote = before == '\'' ? before : '"';
        return {{{origin.span, fmt::format(" {0}={1}{2}{1}", origin.name, quote, escapeXml(escaped, quote))}},
                "the default of " + origin.name};
    }
    // White space ends a macro's default, unless it is in quotes.
    const bool bareDefault = origin.kind == Origin::Kind::MacroArgument && (before == '=' || before == '|') &&
                             file[origin.span.range.begin] != '\'';
    const bool needsQuotes = bareDefault && (text.empty() || std::ranges::any_of(text, isSpace));
    EditCandidate candidate{
        replaceValue(sources, origin.span, value.text, needsQuotes ? "'" + escaped + "'" : escaped)};
    const bool plain = &origin == &value.origins.back() && origin.kind != Origin::Kind::Expression;
    for (const Splice& splice : candidate.splices)
        if (const std::string_view old = sources.file(splice.span.file).slice(splice.span.range);
            !plain && old.find('$') != std::string_view::npos)
            candidate.expression = old;
    return candidate;
}

/// Returns the text that one piece needs for the joined value to equal `text`, or nullopt if more than this
/// piece would have to change.
std::optional<std::string> pieceFor(const Joined& joined, const Joined::Piece& piece, std::string_view text) {
    std::string head = joined.text.substr(0, piece.range.begin);
    std::string tail = joined.text.substr(piece.range.end);
    head.erase(0, head.find_first_not_of(" \t\r\n"));
    tail.erase(tail.find_last_not_of(" \t\r\n") + 1);
    text = trim(text);
    if (text.size() < head.size() + tail.size() || !text.starts_with(head) || !text.ends_with(tail))
        return std::nullopt;
    return std::string(text.substr(head.size(), text.size() - head.size() - tail.size()));
}

void addCandidates(const SourceSet& sources, const Value& value, const std::string& text, bool inXacro,
                   std::vector<EditCandidate>& editCandidates) {
    if (const auto& joined = value.origins.back().joined)
        for (const Joined::Piece& piece : joined->pieces)
            if (const auto own = pieceFor(*joined, piece, text))
                addCandidates(sources,
                              {joined->text.substr(piece.range.begin, piece.range.size()), piece.origins},
                              *own, inXacro, editCandidates);
    for (size_t i = value.origins.size(); i-- > 0;)
        editCandidates.push_back(
            candidateAt(sources, value, value.origins[i], text, inXacro ? escapeForXacro(text) : text));
}

} // namespace

std::vector<EditCandidate> editCandidatesFor(const SourceSet& sources, const Element& root,
                                             const ElementPath& path, const std::string& text) {
    const std::vector<const Element*> chain = path.walk(root);
    const Element& deepest = *chain.back();
    const std::string escaped = deepest.fromXacro ? escapeForXacro(text) : text;
    if (chain.size() <= path.steps.size())
        return {{{appendChild(sources, deepest, branchFor(path, chain.size() - 1, escaped))}}};

    const Value* value = path.findValue(root);
    if (value && value->text == text)
        return {EditCandidate{}};
    if (deepest.implied && (!value || value->origins.empty()))
        failAsImplied(sources, deepest);
    if (!value)
        return {{{addAttribute(sources, deepest, path.attribute, escaped)}}};
    if (path.attribute.empty() && !deepest.children.empty())
        throw Failure(sources.locate(deepest.span), "param-unknown",
                      fmt::format("<{}> holds other elements, not a value; name one of them", deepest.name));
    if (value->origins.empty())
        return {{{fillElement(deepest, escaped)}}};
    std::vector<EditCandidate> editCandidates;
    addCandidates(sources, *value, text, deepest.fromXacro, editCandidates);
    return editCandidates;
}

std::vector<std::string> stepsTowards(const Value& value, const std::string& text) {
    const auto now = parseNumbers(value.text);
    const auto wanted = parseNumbers(text);
    if (value.origins.empty() || !value.origins.back().joined || !now || !wanted ||
        now->size() != wanted->size())
        return {text};
    std::vector<std::string> steps;
    std::string step = value.text;
    for (size_t i = 0; i < now->size(); ++i) {
        if (nearlyEqual((*now)[i], (*wanted)[i]))
            continue;
        const std::string_view word = splitWords(step)[i];
        steps.push_back(step.replace(word.data() - step.data(), word.size(), splitWords(text)[i]));
    }
    return steps;
}

bool readsAs(const Value* value, const std::string& wanted) {
    if (!value)
        return false;
    const auto numbers = parseNumbers(value->text);
    const auto wantedNumbers = parseNumbers(wanted);
    if (numbers && wantedNumbers)
        return std::ranges::equal(*numbers, *wantedNumbers, nearlyEqual);
    return value->text == wanted || (parseBool(wanted) && parseBool(value->text) == parseBool(wanted));
}

void failAsImplied(const SourceSet& sources, const Element& element) {
    throw Failure(sources.locate(element.span), "edit-ineffective",
                  fmt::format("the file is a fragment with no <{}> of its own, so that cannot be changed",
                              element.name));
}

std::vector<Splice> splicesToUnset(const SourceSet& sources, const Element& root, const ElementPath& path) {
    if (!path.findValue(root))
        return {};
    const std::vector<const Element*> chain = path.walk(root);
    if (!path.attribute.empty())
        return {removeAttribute(sources, *chain.back(), path.attribute)};
    size_t last = chain.size() - 1;
    // An empty parent is kept if it has attributes, unless they are only those that setting a value would
    // write.
    const auto isBare = [&](size_t i) {
        return chain[i]->attributes.empty() || !path.steps[i - 1].selector.empty() ||
               chain[i]->name.starts_with(ownPrefix);
    };
    while (last > 1 && isBare(last - 1) && holdsOnly(sources, *chain[last - 1], *chain[last]))
        --last;
    return {removeElement(sources, chain[last]->span)};
}

} // namespace rigsight
