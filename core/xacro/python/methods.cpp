#include "core/xacro/python/methods.h"

#include "core/base/text.h"
#include "core/xacro/python/operators.h"

#include <fmt/format.h>
#include <fmt/printf.h>

#include <algorithm>
#include <map>
#include <utility>

namespace rigsight::py {
namespace {

using Method = Object (*)(const Object& self, const Call& call);
using Methods = std::map<std::string, Method, std::less<>>;

constexpr size_t nowhere = std::string::npos;

Object counting(size_t number) {
    return {static_cast<int64_t>(number)}; // `nowhere` becomes -1, as `find` wants
}

char upperOf(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

Object stripped(const Object& self, const Call& call, bool front, bool back) {
    const Object* given = call.optional(0, "chars");
    const std::string unwanted = given ? given->text() : " \t\r\n";
    Budget::spend(self.text().size() * unwanted.size() / 1024);
    std::string text = self.text();
    if (back)
        text.erase(text.find_last_not_of(unwanted) + 1);
    return {front ? text.erase(0, text.find_first_not_of(unwanted)) : text};
}

Object splitText(const Object& self, const Call& call) {
    const Object* separator = call.optional(0, "sep");
    const Object* most = call.optional(1, "maxsplit");
    if (separator && separator->text().empty())
        throw Error("the separator is empty");
    std::vector<Object> pieces;
    std::string_view rest = self.text();
    while (pieces.size() <= maxItems) {
        if (!separator)
            rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
        const bool full = most && most->whole() == static_cast<int64_t>(pieces.size());
        const size_t at = separator ? rest.find(separator->text()) : rest.find_first_of(" \t\r\n");
        if (at == nowhere || full)
            break;
        pieces.push_back({std::string(rest.substr(0, at))});
        rest.remove_prefix(at + (separator ? separator->text().size() : 1));
    }
    if (separator || !rest.empty())
        pieces.push_back({std::string(rest)});
    return makeSequence(std::move(pieces));
}

Object reversedText(const Object& value) {
    return {std::string(value.text().rbegin(), value.text().rend())};
}

Object splitFromRight(const Object& self, const Call& call) {
    const Object* separator = call.optional(0, "sep");
    const Object* most = call.optional(1, "maxsplit");
    std::vector<Object> pieces =
        splitText(reversedText(self),
                  {{separator ? reversedText(*separator) : Object{}, most ? *most : Object{}}})
            .items();
    std::ranges::reverse(pieces);
    std::ranges::transform(pieces, pieces.begin(), reversedText);
    return makeSequence(std::move(pieces));
}

Object partitioned(const Object& self, const Call& call, bool atLast) {
    const Call once{{call[0], {int64_t{1}}}};
    std::vector<Object> pieces = (atLast ? splitFromRight(self, once) : splitText(self, once)).items();
    if (pieces.size() == 2)
        pieces.insert(pieces.begin() + 1, call[0]);
    else
        pieces.insert(atLast ? pieces.begin() : pieces.end(), 2, {std::string()});
    return makeSequence(std::move(pieces), Sequence::Kind::Tuple);
}

/// Returns how many characters `text` lacks of the width in the first argument.
size_t paddingFor(const std::string& text, const Call& call) {
    const auto width = static_cast<size_t>(std::clamp<int64_t>(call[0].whole(), 0, maxTextBytes + 1));
    return width - std::min(width, text.size());
}

Object justified(const Object& self, const Call& call, bool left) {
    const Object* fill = call.optional(1, "fillchar");
    if (fill && fill->text().size() != 1)
        throw Error("the fill must be one character");
    const std::string padding(paddingFor(self.text(), call), fill ? fill->text()[0] : ' ');
    return makeText(left ? self.text() + padding : padding + self.text());
}

Object withoutEnd(const Object& self, const Call& call, bool front) {
    const std::string& text = self.text();
    const std::string& end = call[0].text();
    if (front ? !text.starts_with(end) : !text.ends_with(end))
        return {text};
    return {text.substr(front ? end.size() : 0, text.size() - end.size())};
}

/// Python's `str.join`. Each piece is charged to the Budget as it is added, so that the result cannot grow
/// far past the limit.
Object joinTexts(const Object& self, const Call& call) {
    std::string text;
    bool first = true;
    for (const Object& item : call[0].items())
        text.append(std::exchange(first, false) ? "" : self.text()).append(item.text());
    return makeText(std::move(text));
}

Object replaceText(const Object& self, const Call& call) {
    return joinTexts(call[1],
                     {{splitText(self, {{call[0], call.positional.size() > 2 ? call[2] : Object{}}})}});
}

Object hasEnd(const Object& self, const Call& call, bool front) {
    return {std::ranges::any_of(
        call[0].sequence() ? call[0].items() : std::vector{call[0]}, [&](const Object& end) {
            return front ? self.text().starts_with(end.text()) : self.text().ends_with(end.text());
        })};
}

/// Python's `find` and `rfind`, whose later arguments are the bounds of a slice.
Object foundIn(const Object& self, const Call& call, bool last) {
    const auto bound = [&](size_t index) { return call.optional(index, "") ? call[index] : Object{}; };
    const std::string part =
        (call.positional.size() > 1 ? sliced(self, bound(1), bound(2), {}) : self).text();
    const size_t at = last ? part.rfind(call[0].text()) : part.find(call[0].text());
    const size_t skipped = bound(1).isNone() ? 0 : sliced(self, {}, bound(1), {}).text().size();
    return counting(at == nowhere ? at : skipped + at);
}

Object allAre(const Object& self, bool (*test)(char)) {
    return {!self.text().empty() && std::ranges::all_of(self.text(), test)};
}

void checkWidths(std::string_view spec) {
    const auto fourDigits = std::ranges::search_n(spec, 4, true, {}, isAsciiDigit);
    if (!fourDigits.empty() || spec.find_first_of("*{$") != nowhere)
        throw Error(
            fmt::format("the format {} is too wide, or takes its width from an argument", inQuotes(spec)));
    Budget::spend(32);
}

std::string braceField(const Object& value, std::string_view spec) {
    if (spec.empty())
        return value.str();
    checkWidths(spec);
    const std::string pattern = fmt::format("{{:{}}}", spec);
    if (value.isWhole() && std::string_view("eEfFgG").find(spec.back()) == nowhere)
        return fmt::format(fmt::runtime(pattern), value.whole());
    return value.isNumber() ? fmt::format(fmt::runtime(pattern), value.real())
                            : fmt::format(fmt::runtime(pattern), value.str());
}

Object braceFormatted(const Object& self, const Call& call) try {
    const std::string& format = self.text();
    std::string text;
    for (size_t i = 0, next = 0; i < format.size(); ++i) {
        const bool doubled = (format[i] == '{' || format[i] == '}') && format[i + 1] == format[i];
        if (format[i] != '{' || doubled) {
            text += format[doubled ? i++ : i];
            continue;
        }
        const size_t close = format.find('}', i);
        if (close == nowhere)
            throw Error("a '{' in a format is never closed");
        const std::string field = format.substr(i + 1, close - i - 1);
        const std::string name = field.substr(0, field.find(':'));
        const size_t index = name.empty() ? next++ : static_cast<size_t>(parseWhole(name).value_or(-1));
        const Object* value = call.optional(index, name);
        text += braceField(value ? *value : call[index],
                           std::string_view(field).substr(std::min(name.size() + 1, field.size())));
        i = close;
    }
    return makeText(std::move(text));
} catch (const fmt::format_error& error) {
    throw Error(std::string("a format is wrong: ") + error.what());
}

Object capitalised(const Object& self, bool everyWord) {
    std::string text = toLower(self.text());
    for (size_t i = 0; i < text.size(); ++i)
        if (i == 0 || (everyWord && !isAsciiLetter(text[i - 1])))
            text[i] = upperOf(text[i]);
    return {text};
}

const Methods& textMethods() {
    using Self = const Object&;
    static const Methods methods{
        {"split", splitText},
        {"rsplit", splitFromRight},
        {"partition", [](Self s, const Call& c) { return partitioned(s, c, false); }},
        {"rpartition", [](Self s, const Call& c) { return partitioned(s, c, true); }},
        {"ljust", [](Self s, const Call& c) { return justified(s, c, true); }},
        {"rjust", [](Self s, const Call& c) { return justified(s, c, false); }},
        {"removeprefix", [](Self s, const Call& c) { return withoutEnd(s, c, true); }},
        {"removesuffix", [](Self s, const Call& c) { return withoutEnd(s, c, false); }},
        {"join", joinTexts},
        {"replace", replaceText},
        {"format", braceFormatted},
        {"strip", [](Self s, const Call& c) { return stripped(s, c, true, true); }},
        {"lstrip", [](Self s, const Call& c) { return stripped(s, c, true, false); }},
        {"rstrip", [](Self s, const Call& c) { return stripped(s, c, false, true); }},
        {"startswith", [](Self s, const Call& c) { return hasEnd(s, c, true); }},
        {"endswith", [](Self s, const Call& c) { return hasEnd(s, c, false); }},
        {"lower", [](Self s, const Call&) { return Object{toLower(s.text())}; }},
        {"upper",
         [](Self s, const Call&) {
             std::string text = s.text();
             std::ranges::transform(text, text.begin(), upperOf);
             return Object{text};
         }},
        {"capitalize", [](Self s, const Call&) { return capitalised(s, false); }},
        {"title", [](Self s, const Call&) { return capitalised(s, true); }},
        {"find", [](Self s, const Call& c) { return foundIn(s, c, false); }},
        {"rfind", [](Self s, const Call& c) { return foundIn(s, c, true); }},
        {"count", [](Self s, const Call& c) { return counting(splitText(s, {{c[0]}}).items().size() - 1); }},
        {"isdigit", [](Self s, const Call&) { return allAre(s, isAsciiDigit); }},
        {"isnumeric", [](Self s, const Call&) { return allAre(s, isAsciiDigit); }},
        {"isalpha", [](Self s, const Call&) { return allAre(s, isAsciiLetter); }},
        {"isspace", [](Self s, const Call&) { return allAre(s, isSpace); }},
        {"zfill",
         [](Self s, const Call& c) {
             const size_t sign = s.text().find_first_of("+-") == 0 ? 1 : 0;
             return makeText(std::string(s.text()).insert(sign, paddingFor(s.text(), c), '0'));
         }},
    };
    return methods;
}

const Methods& sequenceMethods() {
    static const Methods methods{
        {"count",
         [](const Object& s, const Call& c) {
             return counting(
                 std::ranges::count_if(s.items(), [&](const Object& item) { return equal(item, c[0]); }));
         }},
        {"index",
         [](const Object& s, const Call& c) {
             const std::vector<Object>& items = s.sequence()->items;
             const auto found =
                 std::ranges::find_if(items, [&](const Object& item) { return equal(item, c[0]); });
             if (found == items.end())
                 throw Error(fmt::format("{} is not in the list", inQuotes(c[0].str())));
             return counting(found - items.begin());
         }},
    };
    return methods;
}

const Methods& dictMethods() {
    static const Methods methods{
        {"keys", [](const Object& s, const Call&) { return Object{s.get<Dict>()->keys}; }},
        {"values", [](const Object& s, const Call&) { return Object{s.get<Dict>()->values}; }},
        {"items",
         [](const Object& s, const Call&) {
             std::vector<Object> pairs = s.items();
             for (size_t i = 0; i < pairs.size(); ++i)
                 pairs[i] = makeSequence({pairs[i], s.get<Dict>()->values->items[i]}, Sequence::Kind::Tuple);
             return makeSequence(std::move(pairs));
         }},
        {"get",
         [](const Object& s, const Call& c) {
             const Object* found = s.get<Dict>()->find(c[0]);
             found = found ? found : c.optional(1, "default");
             return found ? *found : Object{};
         }},
    };
    return methods;
}

std::string percentField(const std::string& spec, const Object& value) try {
    checkWidths(spec);
    const std::string flags = spec.substr(0, spec.size() - 1);
    switch (spec.back()) {
    case 's': return fmt::sprintf(spec, value.str());
    case 'r': return fmt::sprintf(flags + "s", value.repr());
    case 'd':
    case 'i': return fmt::sprintf(flags + "lld", value.isWhole() ? value.whole() : truncated(value.real()));
    case 'x':
    case 'X':
    case 'o': return fmt::sprintf(flags + "ll" + spec.back(), value.whole());
    default: return fmt::sprintf(spec, value.real());
    }
} catch (const fmt::format_error&) {
    throw Error(fmt::format("{} is not a format", inQuotes(spec)));
}

} // namespace

std::string percentFormatted(std::string_view format, const Object& values) {
    const bool several = values.sequence() && values.sequence()->kind == Sequence::Kind::Tuple;
    const Call arguments{several ? values.items() : std::vector{values}};
    std::string text;
    size_t used = 0;
    for (size_t at = 0; (at = format.find('%')) != nowhere;) {
        text += format.substr(0, at);
        format.remove_prefix(at + 1);
        std::optional<Object> named;
        if (const size_t close = format.find(')'); format.starts_with('(') && close != nowhere) {
            named = indexed(values, {std::string(format.substr(1, close - 1))});
            format.remove_prefix(close + 1);
        }
        const size_t type = format.find_first_not_of("0123456789.+-# ");
        if (type == nowhere)
            throw Error("a format ends in the middle of a '%'");
        text += format[type] == '%' ? "%"
                                    : percentField("%" + std::string(format.substr(0, type + 1)),
                                                   named ? *named : arguments[used++]);
        format.remove_prefix(type + 1);
    }
    if (used < arguments.positional.size() && !values.get<Dict>())
        throw Error("a format has more values than places for them");
    return text.append(format);
}

Object memberOf(const Object& value, const std::string& name) {
    if (const auto* held = value.get<std::shared_ptr<const Module>>())
        if (auto member = (*held)->member(name))
            return std::move(*member);
    const Methods* methods = value.get<std::string>() ? &textMethods() : nullptr;
    if (value.sequence() || value.get<Dict>())
        methods = value.sequence() ? &sequenceMethods() : &dictMethods();
    if (methods && methods->contains(name))
        return makeFunction(name, [self = value, method = methods->at(name)](const Call& call) {
            return method(self, call);
        });
    if (value.get<Dict>())
        return indexed(value, {name});
    throw Error(fmt::format("a {} has no member {}", value.typeName(), inQuotes(name)));
}

} // namespace rigsight::py
