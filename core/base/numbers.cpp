#include "core/base/numbers.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rigsight {

std::optional<double> parseNumber(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    const auto value = parseEntire<double>(text);
    return value && std::isnan(*value) ? std::nullopt : value;
}

std::optional<std::vector<double>> parseNumbers(std::string_view text) {
    std::vector<double> values;
    for (const std::string_view word : splitWords(text)) {
        const auto value = parseNumber(word);
        if (!value || !std::isfinite(*value))
            return std::nullopt;
        values.push_back(*value);
    }
    return values;
}

std::optional<bool> parseBool(std::string_view text) {
    const std::string word = toLower(trim(text));
    if (word == "true" || word == "1")
        return true;
    if (word == "false" || word == "0")
        return false;
    return std::nullopt;
}

bool hasDecimalComma(std::string_view text) {
    return text.find(',') != std::string_view::npos &&
           std::ranges::all_of(splitWords(text), [](std::string_view word) {
               return !word.starts_with(',') && !word.ends_with(',') &&
                      parseNumber(replaceAll(word, ",", "."));
           });
}

std::string whyNotNumbers(std::string_view text, size_t count) {
    if (text.find(',') != std::string_view::npos) {
        const std::string pointed = replaceAll(text, ",", ".");
        if (const auto spaced = parseNumbers(replaceAll(text, ",", " ")); spaced && spaced->size() == count)
            return "has commas between its numbers; separate them with spaces";
        if (const auto values = parseNumbers(pointed); values && values->size() == count)
            return fmt::format("has a decimal comma; write {}", inQuotes(pointed));
    }
    if (count == 1)
        return "is not a finite number";
    if (const auto values = parseNumbers(text))
        return fmt::format("has {} where {} are needed", counted(values->size(), "number"), count);
    return fmt::format("is not {} numbers", count);
}

std::string formatNumber(double value, int significantDigits) {
    if (value == 0)
        return "0"; // never "-0"
    if (std::abs(value) < 1e15 && value == std::round(value))
        return fmt::format("{:.0f}", value);
    return fmt::format("{:.{}g}", value, significantDigits);
}

std::string formatNumbers(std::span<const double> values, int significantDigits) {
    std::vector<std::string> words;
    for (const double value : values) {
        const int more = std::abs(value) >= 1000 && std::abs(value) < 1e9
                             ? static_cast<int>(std::log10(std::abs(value))) - 1
                             : 0;
        words.push_back(
            formatNumber(value, std::max(significantDigits, std::min(significantDigits + more, 15))));
    }
    return join(words, " ");
}

} // namespace rigsight
