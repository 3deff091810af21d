#include "core/sensors/params/param.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rigsight {
namespace {

/// Enough digits that an angle typed in degrees reads back the same, and few enough to keep files readable.
constexpr int convertedDigits = 8;
constexpr double farthestPosition = 1e7;

ParsedSetting refuse(const Param& param, std::string_view text, std::string_view reason) {
    return {std::nullopt, fmt::format("{} is {}, which {}", param.key, inQuotes(text), reason)};
}

ParsedSetting parseQuantityOf(const Param& param, std::string_view text, double scale) {
    const auto written = parseNumber(text);
    if (!written || !std::isfinite(*written))
        return refuse(param, text, whyNotNumbers(text, 1));
    const double value = *written * scale;
    if (param.type == ParamType::Integer && value != std::floor(value))
        return refuse(param, text, "is not a whole number");
    if (value >= param.min && value <= param.max)
        return {value};
    std::string reason = "is not " + param.rangeText();
    if (param.unit == Unit::Radian && value * degree >= param.min && value * degree <= param.max)
        reason += fmt::format("; for {} degrees, write {}", text, formatNumber(value * degree, 5));
    return refuse(param, text, reason);
}

ParsedSetting parseChoice(const Param& param, std::string_view text) {
    const auto same = [&](const std::string& word) { return toLower(word) == toLower(text); };
    std::vector<std::string> values;
    for (const Choice& choice : param.choices) {
        if (same(choice.value) || std::ranges::any_of(choice.aliases, same))
            return {choice.value};
        values.push_back(choice.value);
    }
    return refuse(param, text, "is not one of " + join(values, ", "));
}

ParsedSetting parsePose(const Param& param, std::string_view text) {
    const auto values = parseNumbers(text);
    if (!values || values->size() != 6)
        return refuse(param, text, whyNotNumbers(text, 6));
    if (std::ranges::any_of(*values, [](double value) { return std::abs(value) > farthestPosition; }))
        return refuse(param, text, "is beyond the limit of 10,000 km");
    return {*values};
}

std::string wordWithoutUnit(std::string_view word, Unit unit) {
    const auto value = parseQuantity(word, unit);
    return value && !parseNumber(word) ? formatNumber(*value, convertedDigits) : std::string(word);
}

} // namespace

Spelling Param::spellingFor(Dialect dialect) const {
    const auto own = std::ranges::find(spellings, dialect, &Spelling::dialect);
    return own == spellings.end() ? Spelling{dialect, usualPath()} : *own;
}

std::string Param::rangeText() const {
    const std::string symbol = unit == Unit::None ? "" : fmt::format(" {}", symbolOf(unit));
    if (std::isfinite(min) && std::isfinite(max))
        return fmt::format("from {} to {}{}", formatNumber(min), formatNumber(max), symbol);
    return std::isfinite(min) ? fmt::format("at least {}{}", formatNumber(min), symbol) : "";
}

ParsedSetting parseSetting(const Param& param, std::string_view text, double scale) {
    text = trim(text);
    switch (param.type) {
    case ParamType::Integer:
    case ParamType::Number: return parseQuantityOf(param, text, scale);
    case ParamType::Choice: return parseChoice(param, text);
    case ParamType::Pose: return parsePose(param, text);
    case ParamType::Text: return {std::string(text)};
    case ParamType::Flag: break;
    }
    if (const auto flag = parseBool(text))
        return {*flag};
    return refuse(param, text, "is not true or false");
}

std::string withoutUnits(const Param& param, std::string_view typed) {
    typed = trim(typed);
    if (param.type == ParamType::Number || param.type == ParamType::Integer)
        return wordWithoutUnit(typed, param.unit);
    if (param.type != ParamType::Pose)
        return std::string(typed);
    std::vector<std::string> words;
    for (const std::string_view word : splitWords(typed))
        words.push_back(wordWithoutUnit(word, words.size() < 3 ? Unit::Metre : Unit::Radian));
    return join(words, " ");
}

std::string formatSetting(const Setting& value) {
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value))
        return formatNumber(*number);
    if (const auto* numbers = std::get_if<std::vector<double>>(&value))
        return formatNumbers(*numbers);
    return std::get<std::string>(value);
}

} // namespace rigsight
