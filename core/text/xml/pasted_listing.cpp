#include "core/text/xml/pasted_listing.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace rigsight {
namespace {

constexpr std::string_view dotsSign = "…";
/// A listing may skip lines, but a number that jumps by more than this is taken as part of a value.
constexpr int maxSkippedLines = 50;

struct LineNumber {
    int value = -1;
    size_t end = 0;
};

LineNumber numberOfLineAt(std::string_view text, size_t lineStart) {
    const size_t first = std::min(text.find_first_not_of(" \t", lineStart), text.size());
    LineNumber number;
    const auto [stop, error] = std::from_chars(text.data() + first, text.data() + text.size(), number.value);
    number.end = static_cast<size_t>(stop - text.data());
    if (const size_t mark = text.find_first_not_of(' ', number.end);
        mark < text.size() &&
        (text[mark] == '|' || (mark == number.end && (text[mark] == ':' || text[mark] == '.'))))
        number.end = mark + 1;
    const bool standsAlone =
        number.end == text.size() || isSpace(text[number.end]) || text[number.end] == '<';
    return error == std::errc{} && standsAlone ? number : LineNumber{};
}

} // namespace

std::string withoutLineNumbers(std::string text) {
    const size_t firstTag = text.find('<');
    if (firstTag == std::string::npos)
        return text;
    size_t line = text.rfind('\n', firstTag) + 1;
    int last = numberOfLineAt(text, line).value;
    if (last-- < 0)
        return text;
    do {
        if (const auto [value, end] = numberOfLineAt(text, line);
            value > last && value - 1 - last <= maxSkippedLines) {
            text.replace(line, end - line, end - line, ' ');
            last = value;
        }
        line = text.find('\n', line) + 1;
    } while (line > 0);
    return text;
}

bool isEllipsis(std::string_view text) {
    if (text.find("...") == std::string_view::npos && text.find(dotsSign) == std::string_view::npos)
        return false;
    return replaceAll(text, dotsSign, "").find_first_not_of(". \t\r\n[]") == std::string::npos;
}

void blankEllipses(std::string& tag) {
    const size_t name = tag.find_first_not_of("< \t\r\n");
    for (size_t i = tag.find_first_of(" \t\r\n", name); i < tag.size(); ++i) {
        if (tag[i] == '"' || tag[i] == '\'') {
            i = std::min(tag.find(tag[i], i + 1), tag.size());
        } else if (isSpace(tag[i])) {
            const size_t length = std::min(tag.find_first_of(" \t\r\n/>", i + 1), tag.size()) - (i + 1);
            if (isEllipsis(std::string_view(tag).substr(i + 1, length)))
                tag.replace(i + 1, length, length, ' ');
        }
    }
}

} // namespace rigsight
