#pragma once

// Parsing and formatting numbers as they are written in files. Nothing here depends on the locale.

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

/// Parses the whole of `text` with `std::from_chars`, which takes the `base` of an integer. Returns nullopt
/// for a number that does not fit, and when any character is left over.
template <typename Number>
std::optional<Number> parseEntire(std::string_view text, auto... base) {
    Number value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    return error == std::errc{} && stop == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Parses one number. Accepts a leading `+`, exponents and `inf`. Returns nullopt for `nan`, trailing
/// characters and other invalid text.
std::optional<double> parseNumber(std::string_view text);
/// Parses numbers separated by white space. Returns nullopt unless every word is a finite number.
std::optional<std::vector<double>> parseNumbers(std::string_view text);
/// Parses `true`, `false`, `1` or `0`, in any letter case. Returns nullopt for anything else.
std::optional<bool> parseBool(std::string_view text);

/// Whether the text is numbers separated by white space, some of them with a decimal comma, as in `0,5`.
bool hasDecimalComma(std::string_view text);

/// Explains why `text` is not `count` finite numbers. The result is meant to follow the text in a message, as
/// in "is not a finite number".
std::string whyNotNumbers(std::string_view text, size_t count);

/// Formats a number without trailing zeros. The default precision hides the rounding error of a few
/// operations.
std::string formatNumber(double value, int significantDigits = 12);
/// Formats numbers like `formatNumber`, separated by spaces. Magnitudes of 1000 and above get more digits, so
/// that map coordinates keep their decimals.
std::string formatNumbers(std::span<const double> values, int significantDigits = 12);

} // namespace rigsight
