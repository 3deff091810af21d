#include "core/source/xml_splices.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/source/source_set.h"
#include "core/source/xml_printer.h"
#include "core/source/xml_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rigsight {
namespace {

constexpr std::string_view blanks = " \t";

/// The white space from the start of the line to `offset`; empty when anything else stands there.
std::optional<std::string_view> marginBefore(const SourceFile& file, size_t offset) {
    const std::string_view before = file.slice({file.lineStart(offset), offset});
    return trim(before).empty() ? std::optional(before) : std::nullopt;
}

std::string_view marginOfLine(const SourceFile& file, size_t offset) {
    const std::string_view line = file.slice({file.lineStart(offset), offset});
    return line.substr(0, line.find_first_not_of(blanks));
}

/// The quote of the nearest attribute at or before the start tag at `offset`.
char quoteNear(const SourceFile& file, size_t offset) {
    const size_t tagEnd = xmlTokenAt(file.text(), offset)->range.end;
    const size_t single = file.text().rfind("='", tagEnd);
    const size_t pair = file.text().rfind("=\"", tagEnd);
    return single != std::string::npos && (pair == std::string::npos || single > pair) ? '\'' : '"';
}

/// The file's first indent, as a guess at its step.
std::string_view firstIndent(const SourceFile& file) {
    for (const std::string_view line : split(std::string_view(file.text()).substr(0, 16384), '\n')) {
        const size_t start = line.find_first_not_of(blanks);
        if (start != 0 && start != std::string_view::npos && line[start] == '<')
            return line.substr(0, start);
    }
    return "  ";
}

/// The margin of the last tag that starts a line directly inside `parent`, as written.
std::optional<std::string_view> childMargin(const SourceFile& file, const Element& parent) {
    std::optional<std::string_view> margin;
    int depth = 0;
    for (size_t at = parent.content.begin; at < parent.content.end;) {
        const XmlToken token = *xmlTokenAt(file.text(), at);
        const bool starts = token.kind == XmlToken::Kind::StartTag;
        if (depth == 0 && (starts || token.kind == XmlToken::Kind::EmptyTag))
            if (const auto own = marginBefore(file, at))
                margin = own;
        depth += (starts ? 1 : 0) - (token.kind == XmlToken::Kind::EndTag ? 1 : 0);
        at = token.range.end;
    }
    return margin;
}

XmlStyle styleInside(const SourceFile& file, const Element& parent) {
    const size_t start = parent.span.range.begin;
    const std::string_view outer = marginOfLine(file, start);
    XmlStyle style{.indent = std::string(firstIndent(file)),
                   .lineEnd = std::string(file.lineEnd(start)),
                   .quote = quoteNear(file, start)};
    const auto inner = childMargin(file, parent);
    if (inner && inner->size() > outer.size() && inner->starts_with(outer))
        style.indent = inner->substr(outer.size());
    style.margin = inner ? std::string(*inner) : std::string(outer) + style.indent;
    const bool blank = trim(file.slice(parent.content)).empty();
    if (!inner && !marginBefore(file, parent.content.end) && !(blank && marginBefore(file, start)))
        style.lineEnd.clear(); // the parent is written on one line
    return style;
}

/// The words of a value as written, leaving out any comments among them.
std::vector<ByteRange> wordRanges(const SourceFile& file, ByteRange range) {
    const std::string_view text = std::string_view(file.text()).substr(0, range.end);
    std::vector<ByteRange> words;
    for (auto token = xmlTokenAt(text, range.begin); token; token = xmlTokenAt(text, token->range.end)) {
        if (token->kind == XmlToken::Kind::CData)
            return {};
        if (token->kind == XmlToken::Kind::Comment)
            continue;
        for (const std::string_view word : splitWords(file.slice(token->range))) {
            const auto begin = static_cast<size_t>(word.data() - text.data());
            const std::string_view last = words.empty() ? "" : file.slice(words.back());
            if (std::ranges::count(last, '{') + std::ranges::count(last, '(') >
                std::ranges::count(last, '}') + std::ranges::count(last, ')'))
                words.back().end = begin + word.size(); // still inside an expression
            else
                words.push_back({begin, begin + word.size()});
        }
    }
    return words;
}

Splice openUp(const Element& element, std::string_view content) {
    return {{element.span.file, {element.content.begin, element.span.range.end}},
            fmt::format(">{}</{}>", content, element.name)};
}

} // namespace

bool nearlyEqual(double a, double b) {
    return std::abs(a - b) <= 5e-8 * std::abs(b);
}

std::vector<Splice> replaceValue(const SourceSet& sources, const Span& span, std::string_view current,
                                 std::string_view text) {
    const SourceFile& file = sources.file(span.file);
    if (const std::string_view old = file.slice(span.range);
        old.size() >= 2 && old.front() == '\'' && old.back() == '\'' && !current.starts_with('\''))
        return replaceValue(sources, {span.file, {span.range.begin + 1, span.range.end - 1}}, current,
                            text); // xacro's quotes stay
    const std::vector<ByteRange> oldWords = wordRanges(file, span.range);
    const std::vector<std::string_view> newWords = splitWords(text);
    const std::vector<std::string_view> currentWords = splitWords(current);
    if (newWords.size() < 2 || oldWords.size() != newWords.size() || currentWords.size() != newWords.size() ||
        !parseNumbers(text)) {
        const char before = span.range.begin > 0 ? file.text()[span.range.begin - 1] : ' ';
        return {{span, escapeXml(text, before == '"' || before == '\'' ? before : '\0')}};
    }
    std::vector<Splice> splices;
    for (size_t i = 0; i < newWords.size(); ++i) {
        const auto now = parseNumber(currentWords[i]);
        const double wanted = parseNumber(newWords[i]).value();
        const bool computed = file.slice(oldWords[i]).find('$') != std::string_view::npos;
        if (!now || !(computed ? nearlyEqual(*now, wanted) : *now == wanted))
            splices.push_back({{span.file, oldWords[i]}, std::string(newWords[i])});
    }
    return splices;
}

Splice fillElement(const Element& element, std::string_view text) {
    if (element.selfClosing)
        return openUp(element, escapeXml(text));
    return {{element.span.file, {element.content.begin, element.content.begin}}, escapeXml(text)};
}

Splice addAttribute(const SourceSet& sources, const Element& element, std::string_view name,
                    std::string_view text) {
    const SourceFile& file = sources.file(element.span.file);
    const size_t closer = element.selfClosing ? element.content.begin : element.content.begin - 1;
    const size_t at = file.text().find_last_not_of(" \t\r\n", closer - 1) + 1;
    const char quote = quoteNear(file, element.span.range.begin);
    return {{element.span.file, {at, at}},
            fmt::format(" {0}={1}{2}{1}", name, quote, escapeXml(text, quote))};
}

Splice removeAttribute(const SourceSet& sources, const Element& element, std::string_view name) {
    const std::string& text = sources.file(element.span.file).text();
    const ByteRange value = element.findAttribute(name)->origins.front().span.range;
    const size_t start = text.find_last_not_of(" \t\r\n", text.rfind(name, value.begin - 1) - 1) + 1;
    return {{element.span.file, {start, value.end + 1}}, ""};
}

Splice appendChild(const SourceSet& sources, const Element& parent, const Element& child) {
    const FileId id = parent.span.file;
    const SourceFile& file = sources.file(id);
    const XmlStyle style = styleInside(file, parent);
    const std::string xml = printXml(child, style);
    const std::string lead = style.lineEnd.empty() ? "" : style.lineEnd + style.margin;
    const std::string_view content = file.slice(parent.content);

    if (trim(content).empty() && !marginBefore(file, parent.content.end)) {
        const std::string_view outer = marginOfLine(file, parent.span.range.begin);
        const std::string filled = lead + xml + (lead.empty() ? "" : style.lineEnd + std::string(outer));
        return parent.selfClosing ? openUp(parent, filled) : Splice{{id, parent.content}, filled};
    }
    // After the last thing written, and after any blanks that end its line.
    size_t at = parent.content.begin + (content.find_last_not_of(" \t\r\n") + 1);
    if (const size_t next = file.text().find_first_not_of(blanks, at);
        !lead.empty() && isSpace(file.text()[next]))
        at = next;
    return {{id, {at, at}}, lead + xml};
}

Splice removeElement(const SourceSet& sources, const Element& element) {
    const SourceFile& file = sources.file(element.span.file);
    const std::string& text = file.text();
    ByteRange range = element.span.range;
    const size_t lineStart = file.lineStart(range.begin);
    if (lineStart > 0 && marginBefore(file, range.begin)) {
        const size_t next = std::min(text.find_first_not_of(blanks, range.end), text.size());
        const bool endsLine = next == text.size() || isSpace(text[next]);
        if (endsLine || text.compare(next, 2, "</") == 0)
            range = {lineStart - file.lineEnd(lineStart - 1).size(), endsLine ? next : range.end};
    }
    return {{element.span.file, range}, ""};
}

bool holdsOnly(const SourceSet& sources, const Element& parent, const Element& child) {
    return parent.span.file == child.span.file &&
           trim(sources.file(parent.span.file).slice(parent.content)).size() == child.span.range.size() &&
           parent.content.begin <= child.span.range.begin && child.span.range.end <= parent.content.end;
}

} // namespace rigsight
