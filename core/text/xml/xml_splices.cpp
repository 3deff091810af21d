#include "core/text/xml/xml_splices.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rigsight {
namespace {

constexpr std::string_view blanks = " \t";

/// Returns the white space from the start of the line to `offset`; nullopt when other text precedes `offset`.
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

/// Guesses the file's indentation step from the first tag that is indented further than the one before it.
std::string_view firstIndent(const SourceFile& file) {
    std::optional<size_t> outermost;
    for (const std::string_view line : split(std::string_view(file.text()).substr(0, 16384), '\n')) {
        const size_t start = line.find_first_not_of(blanks);
        if (start == std::string_view::npos || line[start] != '<')
            continue;
        if (outermost && start > *outermost)
            return line.substr(*outermost, start - *outermost);
        outermost = start;
    }
    return "  ";
}

/// Returns the indentation of the last child of `parent` that starts a line; nullopt when none does.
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

/// The style of the line that holds the start tag at `start`.
XmlStyle styleAt(const SourceFile& file, size_t start) {
    return {std::string(marginOfLine(file, start)), std::string(firstIndent(file)),
            std::string(file.lineEnd(start)), quoteNear(file, start)};
}

XmlStyle styleInside(const SourceFile& file, const Element& parent) {
    const size_t start = parent.span.range.begin;
    XmlStyle style = styleAt(file, start);
    const std::string outer = style.margin;
    const auto inner = childMargin(file, parent);
    if (inner && inner->size() > outer.size() && inner->starts_with(outer))
        style.indent = inner->substr(outer.size());
    style.margin = inner ? std::string(*inner) : outer + style.indent;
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
        if (token->kind == XmlToken::Kind::Comment || token->kind == XmlToken::Kind::Declaration)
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

/// The quote of the attribute that `offset` is in; 0 in an element's text.
char quoteAround(const SourceFile& file, size_t offset) {
    const std::string& text = file.text();
    const size_t tagStart = text.rfind('<', offset - std::min<size_t>(offset, 1));
    const auto tag = tagStart == std::string::npos ? std::nullopt : xmlTokenAt(text, tagStart);
    if (tag && tag->range.end > offset)
        for (const ByteRange value : attributeValueRanges(text, *tag))
            if (value.begin <= offset && offset <= value.end)
                return text[value.begin - 1];
    const char before = offset > 0 ? text[offset - 1] : ' ';
    return before == '"' || before == '\'' ? before : '\0';
}

/// Returns splices for only the numbers that change, or nullopt unless each of them is a separate word. An
/// expression may expand to several numbers; then only the plain words before the first expression and after
/// the last can be matched.
std::optional<std::vector<Splice>> replaceNumbers(const SourceFile& file, const Span& span,
                                                  std::string_view current, std::string_view text) {
    const std::vector<ByteRange> oldWords = wordRanges(file, span.range);
    const std::vector<std::string_view> newWords = splitWords(text);
    const std::vector<std::string_view> currentWords = splitWords(current);
    if (newWords.size() < 2 || currentWords.size() != newWords.size() || !parseNumbers(text))
        return std::nullopt;
    const auto isComputed = [&](ByteRange word) {
        return file.slice(word).find('$') != std::string_view::npos;
    };
    const auto head = static_cast<size_t>(std::ranges::find_if(oldWords, isComputed) - oldWords.begin());
    const auto tail = static_cast<size_t>(
        std::ranges::find_if(oldWords.rbegin(), oldWords.rend(), isComputed) - oldWords.rbegin());
    const bool aligned = oldWords.size() == newWords.size();
    if (!aligned && head == oldWords.size())
        return std::nullopt;
    std::vector<Splice> splices;
    for (size_t i = 0; i < newWords.size(); ++i) {
        std::optional<ByteRange> word;
        if (aligned || i < head)
            word = oldWords[i];
        else if (newWords.size() - i <= tail)
            word = oldWords[oldWords.size() - (newWords.size() - i)];
        const auto now = parseNumber(currentWords[i]);
        const double wanted = parseNumber(newWords[i]).value();
        if (!now || (word && !isComputed(*word) && parseNumber(file.slice(*word)) != now))
            return std::nullopt; // the words do not match the values: a comment may split one
        if (!word || isComputed(*word) ? nearlyEqual(*now, wanted) : *now == wanted)
            continue;
        if (!word)
            return std::nullopt;
        splices.push_back({{span.file, *word}, std::string(newWords[i])});
    }
    return splices;
}

/// Adds a child of an implied wrapper by inserting it at the top level of the fragment.
Splice addToFragment(const SourceFile& file, const Element& wrapper, const Element& child) {
    const size_t start = wrapper.span.range.begin;
    const XmlStyle style = styleAt(file, start);
    const std::string gap = style.lineEnd + style.margin;
    const std::string xml = printXml(child, style);
    return {{wrapper.span.file, wrapper.content}, wrapper.content.begin == start ? xml + gap : gap + xml};
}

/// Returns the end of the line if only blanks follow `offset`, or else `offset`.
size_t pastTrailingBlanks(const SourceFile& file, size_t offset) {
    const size_t next = std::min(file.text().find_first_not_of(blanks, offset), file.text().size());
    return isSpace(file.text()[next]) ? next : offset;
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
                            text); // keep xacro's quotes
    if (auto splices = replaceNumbers(file, span, current, text))
        return std::move(*splices);
    return {{span, escapeXml(text, quoteAround(file, span.range.begin))}};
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
    const Span at = element.findAttribute(name)->origins.front().span;
    if (!Span{element.span.file, {element.span.range.begin, element.content.begin}}.contains(at))
        throw Failure(
            sources.locate(at), "edit-ineffective",
            fmt::format("the attribute {} is not written in its own tag; remove it here", inQuotes(name)));
    const size_t start = text.find_last_not_of(" \t\r\n", text.rfind(name, at.range.begin - 1) - 1) + 1;
    return {{element.span.file, {start, at.range.end + 1}}, ""};
}

Splice appendChild(const SourceSet& sources, const Element& parent, const Element& child) {
    const FileId id = parent.span.file;
    const SourceFile& file = sources.file(id);
    if (parent.implied)
        return addToFragment(file, parent, child);
    const XmlStyle style = styleInside(file, parent);
    const std::string xml = printXml(child, style);
    const std::string lead = style.lineEnd.empty() ? "" : style.lineEnd + style.margin;
    const std::string_view content = file.slice(parent.content);

    if (parent.selfClosing || (trim(content).empty() && !marginBefore(file, parent.content.end))) {
        const std::string_view outer = marginOfLine(file, parent.span.range.begin);
        const std::string filled = lead + xml + (lead.empty() ? "" : style.lineEnd + std::string(outer));
        return parent.selfClosing ? openUp(parent, filled) : Splice{{id, parent.content}, filled};
    }
    const size_t end = parent.content.begin + (content.find_last_not_of(" \t\r\n") + 1);
    const size_t at = lead.empty() ? end : pastTrailingBlanks(file, end);
    return {{id, {at, at}}, lead + xml};
}

Splice prependChild(const SourceSet& sources, const Element& parent, const Element& child) {
    const SourceFile& file = sources.file(parent.span.file);
    if (parent.implied || trim(file.slice(parent.content)).empty())
        return appendChild(sources, parent, child);
    const XmlStyle style = styleInside(file, parent);
    const size_t at =
        style.lineEnd.empty() ? parent.content.begin : pastTrailingBlanks(file, parent.content.begin);
    return {{parent.span.file, {at, at}},
            (style.lineEnd.empty() ? "" : style.lineEnd + style.margin) + printXml(child, style)};
}

Splice insertAfter(const SourceSet& sources, const Span& span, std::string_view xml) {
    const SourceFile& file = sources.file(span.file);
    const auto margin = marginBefore(file, span.range.begin);
    const size_t at = margin ? pastTrailingBlanks(file, span.range.end) : span.range.end;
    return {{span.file, {at, at}},
            margin ? fmt::format("{}{}{}", file.lineEnd(at), *margin, xml) : std::string(xml)};
}

Splice removeElement(const SourceSet& sources, const Span& span) {
    const SourceFile& file = sources.file(span.file);
    const std::string& text = file.text();
    ByteRange range = span.range;
    const size_t lineStart = file.lineStart(range.begin);
    if (lineStart > 0 && marginBefore(file, range.begin)) {
        const size_t next = std::min(text.find_first_not_of(blanks, range.end), text.size());
        const bool endsLine = next == text.size() || isSpace(text[next]);
        if (endsLine || text.compare(next, 2, "</") == 0)
            range = {lineStart - file.lineEnd(lineStart - 1).size(), endsLine ? next : range.end};
    }
    return {{span.file, range}, ""};
}

bool holdsOnly(const SourceSet& sources, const Element& parent, const Element& child) {
    return !parent.implied && parent.span.file == child.span.file &&
           trim(sources.file(parent.span.file).slice(parent.content)).size() == child.span.range.size() &&
           parent.content.begin <= child.span.range.begin && child.span.range.end <= parent.content.end;
}

} // namespace rigsight
